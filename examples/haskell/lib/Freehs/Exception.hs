{-# LANGUAGE NoImplicitPrelude #-}
-- | Exception types.
module Freehs.Exception where

import Freehs.Base
import Freehs.List
import Freehs.Raise
import Freehs.Show

data SomeException = forall e. Exception e => SomeException e

class (Typeable e, Show e) => Exception e where
  toException :: e -> SomeException
  fromException :: SomeException -> Maybe e
  displayException :: e -> String
  toException = SomeException
  fromException (SomeException e) = cast e
  displayException = show

instance Show SomeException where { showsPrec context (SomeException e) = showsPrec context e }

instance Exception SomeException where
  toException e = e
  fromException = Just
  displayException (SomeException e) = displayException e

cast :: (Typeable a, Typeable b) => a -> Maybe b
cast x = ifSameType (unsafeCoerce x)
  where
    ifSameType y = if typeOf x == typeOf y then Just y else Nothing

newtype ErrorCall = ErrorCall String deriving (Eq, Ord)
newtype PatternMatchFail = PatternMatchFail String
newtype NoMethodError = NoMethodError String
newtype RecSelError = RecSelError String
newtype RecConError = RecConError String
newtype AssertionFailed = AssertionFailed String
data NonTermination = NonTermination
data BlockedIndefinitelyOnMVar = BlockedIndefinitelyOnMVar
data AsyncException = StackOverflow | HeapOverflow | ThreadKilled | UserInterrupt deriving (Eq, Ord)
data ExitCode = ExitSuccess | ExitFailure Int deriving (Eq, Ord, Show)

data ArithException
  = Overflow | Underflow | LossOfPrecision | DivideByZero | Denormal | RatioZeroDenominator
  deriving (Eq, Ord)

data IOException = IOError IOErrorType String String (Maybe String) deriving Eq
type IOError = IOException

data IOErrorType
  = NoSuchThing | AlreadyExists | PermissionDenied | ResourceExhausted | InvalidArgument
  | ResourceBusy | InappropriateType | UnsupportedOperation | OtherError | UserError | EOF
  | IllegalOperation
  deriving (Eq, Ord)

describeCause :: Cause -> String
describeCause cause = describe (Raised cause "" Nothing)

asyncCause :: AsyncException -> Cause
asyncCause e = [CausedByStack, CausedByHeap, CausedByKill, CausedByInterrupt] !! constructorTag e

instance Show ErrorCall where { show (ErrorCall text) = text }
instance Show PatternMatchFail where { show (PatternMatchFail text) = text }
instance Show NoMethodError where { show (NoMethodError text) = text }
instance Show RecSelError where { show (RecSelError text) = text }
instance Show RecConError where { show (RecConError text) = text }
instance Show AssertionFailed where { show (AssertionFailed text) = text }
instance Show NonTermination where { show _ = describeCause CausedByLoop }
instance Show BlockedIndefinitelyOnMVar where { show _ = describeCause CausedByDeadlock }
instance Show AsyncException where { show e = describeCause (asyncCause e) }

instance Show ArithException where
  show Overflow = describeCause CausedByOverflow
  show Underflow = "arithmetic underflow"
  show LossOfPrecision = "loss of precision"
  show DivideByZero = describeCause CausedByZero
  show Denormal = "denormal"
  show RatioZeroDenominator = describeCause CausedByRatio

instance Show IOErrorType where
  show kind = lines names !! constructorTag kind
    where
      names = "does not exist\nalready exists\npermission denied\nresource exhausted\ninvalid argument\n\
              \resource busy\ninappropriate type\nunsupported operation\nfailed\nuser error\nend of file\n\
              \illegal operation"

instance Show IOException where
  show (IOError kind location reason file) =
    maybe "" (++ ": ") file ++ around "" ": " location ++ show kind ++ around " (" ")" reason
    where
      around before after text = if nullList text then "" else before ++ text ++ after

instance Exception ErrorCall
instance Exception PatternMatchFail
instance Exception NoMethodError
instance Exception RecSelError
instance Exception RecConError
instance Exception AssertionFailed
instance Exception NonTermination
instance Exception BlockedIndefinitelyOnMVar
instance Exception AsyncException
instance Exception ArithException
instance Exception IOException
instance Exception ExitCode

-- | The cause is what the top of a thread needs to know.
toRaised :: SomeException -> Raised
toRaised e = Raised cause (displayException e) (Just (unsafeCoerce e))
  where
    cause
      | Just ExitSuccess <- fromException e = CausedByExit 0
      | Just (ExitFailure status) <- fromException e = CausedByExit status
      | Just BlockedIndefinitelyOnMVar <- fromException e = CausedByDeadlock
      | otherwise = maybe CausedByOther asyncCause (fromException e)

fromRaised :: Raised -> SomeException
fromRaised (Raised _ _ (Just e)) = unsafeCoerce e
fromRaised (Raised cause text Nothing) = case cause of
  CausedByZero -> SomeException DivideByZero
  CausedByOverflow -> SomeException Overflow
  CausedByRatio -> SomeException RatioZeroDenominator
  CausedByHeap -> SomeException HeapOverflow
  CausedByStack -> SomeException StackOverflow
  CausedByKill -> SomeException ThreadKilled
  CausedByInterrupt -> SomeException UserInterrupt
  CausedByLoop -> SomeException NonTermination
  CausedByDeadlock -> SomeException BlockedIndefinitelyOnMVar
  CausedByError -> SomeException (ErrorCall text)
  CausedByPattern -> SomeException (PatternMatchFail text)
  CausedByMethod -> SomeException (NoMethodError text)
  CausedBySelector -> SomeException (RecSelError text)
  CausedByField -> SomeException (RecConError text)
  _ -> SomeException (IOError (maybe OtherError id (ioErrorType cause)) "" text Nothing)

-- | The causes from 'CausedByNotFound' to 'CausedByUser' are in the order of 'IOErrorType'.
ioErrorType :: Cause -> Maybe IOErrorType
ioErrorType cause
  | tag >= 0 && tag <= constructorTag UserError = Just (fromConstructorTag tag)
  | otherwise = Nothing
  where
    tag = constructorTag cause - constructorTag CausedByNotFound

throw :: Exception e => e -> a
throw e = raise (toRaised (toException e))

throwIO :: Exception e => e -> IO a
throwIO e = raiseIO (toRaised (toException e))

catch :: Exception e => IO a -> (e -> IO a) -> IO a
catch action handler = catchRaised action $ \raised ->
  maybe (raiseIO raised) handler (fromException (fromRaised raised))

ioError :: IOError -> IO a
ioError e = raiseIO (Raised CausedByOther (show e) (Just (unsafeCoerce (SomeException e))))

userError :: String -> IOError
userError text = IOError UserError "" text Nothing

instance MonadPlus IO

instance Alternative IO where
  empty = fail "mzero"
  first <|> second = first `catch` \(IOError {}) -> second
