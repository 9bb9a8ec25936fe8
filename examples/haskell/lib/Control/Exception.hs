module Control.Exception
  ( SomeException (..), Exception (..), IOException, ErrorCall (..), ArithException (..)
  , AsyncException (..), AssertionFailed (..), PatternMatchFail (..), NoMethodError (..)
  , RecSelError (..), RecConError (..), NonTermination (..), BlockedIndefinitelyOnMVar (..)
  , MaskingState (..), throw, throwIO, throwTo, ioError, catch, evaluate, mask, mask_
  , uninterruptibleMask, uninterruptibleMask_, getMaskingState, bracket, bracket_, bracketOnError
  , finally, onException, module Control.Exception
  ) where

import Freehs.Exception
import Freehs.Raise
import Freehs.Thread

data Handler a = forall e. Exception e => Handler (e -> IO a)

handle :: Exception e => (e -> IO a) -> IO a -> IO a
handle handler action = catch action handler

try :: Exception e => IO a -> IO (Either e a)
try action = catch (Right <$> action) (return . Left)

catchJust :: Exception e => (e -> Maybe b) -> IO a -> (b -> IO a) -> IO a
catchJust select action handler = catch action (\e -> maybe (throwIO e) handler (select e))

handleJust :: Exception e => (e -> Maybe b) -> (b -> IO a) -> IO a -> IO a
handleJust select handler action = catchJust select action handler

tryJust :: Exception e => (e -> Maybe b) -> IO a -> IO (Either b a)
tryJust select action = catchJust select (Right <$> action) (return . Left)

catches :: IO a -> [Handler a] -> IO a
catches action handlers = catch action (\e -> foldr (attempt e) (throwIO e) handlers)
  where
    attempt :: SomeException -> Handler b -> IO b -> IO b
    attempt e (Handler handler) others = maybe others handler (fromException e)

assert :: Bool -> a -> a
assert holds x = if holds then x else throw (AssertionFailed "Assertion failed")
