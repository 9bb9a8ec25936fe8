{-# LANGUAGE NoImplicitPrelude #-}
-- | Catching and masking, below the level of exception types.
module Freehs.Raise where

import Freehs.Base

data MaskingState = Unmasked | MaskedInterruptible | MaskedUninterruptible

-- The handler starts with asynchronous exceptions masked.
foreign import prim "catch" primCatch :: IO a -> (Raised -> IO a) -> IO a
foreign import prim "getMask" getMaskingState :: IO MaskingState
foreign import prim "setMask" setMask :: MaskingState -> IO ()
foreign import prim "performIO" unsafePerformIO :: IO a -> a

unsafeInterleaveIO :: IO a -> IO a
unsafeInterleaveIO action = getMaskingState >>= \state -> return (unsafePerformIO (state `seq` action))

evaluate :: a -> IO a
evaluate x = return () >>= \_ -> x `seq` return x

catchRaised :: IO a -> (Raised -> IO a) -> IO a
catchRaised action handler = do
  outer <- getMaskingState
  primCatch action (\raised -> setMask (masked outer) >> handler raised <* setMask outer)

masked :: MaskingState -> MaskingState
masked Unmasked = MaskedInterruptible
masked state = state

withMask :: MaskingState -> IO a -> IO a
withMask state action = getMaskingState >>= \outer -> setMask state >> action <* setMask outer

mask, uninterruptibleMask :: ((IO a -> IO a) -> IO b) -> IO b
mask body = getMaskingState >>= \outer -> withMask (masked outer) (body (withMask outer))
uninterruptibleMask body = getMaskingState >>= withMask MaskedUninterruptible . body . withMask

mask_, uninterruptibleMask_ :: IO a -> IO a
mask_ action = getMaskingState >>= \outer -> withMask (masked outer) action
uninterruptibleMask_ = withMask MaskedUninterruptible

onException, finally :: IO a -> IO b -> IO a
onException action cleanUp = catchRaised action (\raised -> cleanUp >> raiseIO raised)
finally action cleanUp = bracket_ (return ()) cleanUp action

bracket, bracketOnError :: IO a -> (a -> IO b) -> (a -> IO c) -> IO c
bracket acquire release use = mask $ \restore -> do
  resource <- acquire
  (restore (use resource) `onException` release resource) <* release resource
bracketOnError acquire release use = mask $ \restore -> do
  resource <- acquire
  restore (use resource) `onException` release resource

bracket_ :: IO a -> IO b -> IO c -> IO c
bracket_ acquire release use = bracket acquire (const release) (const use)

-- | What 'show' gives for the exception.
describe :: Raised -> String
describe (Raised _ text (Just _)) = text
describe (Raised cause text Nothing) = case cause of
  CausedByZero -> "divide by zero"
  CausedByOverflow -> "arithmetic overflow"
  CausedByRatio -> "Ratio has zero denominator"
  CausedByHeap -> "heap overflow"
  CausedByStack -> "stack overflow"
  CausedByLoop -> "<<loop>>"
  CausedByDeadlock -> "thread blocked indefinitely in an MVar operation"
  CausedByInterrupt -> "user interrupt"
  CausedByKill -> "thread killed"
  CausedByUser -> "user error (" ++ text ++ ")"
  _ -> text
