module System.Timeout (timeout) where

import Control.Concurrent
import Control.Exception
import Freehs.Raise (withMask)

-- | Names the thread that threw it, so that timeouts can nest.
newtype Timeout = Timeout ThreadId deriving Eq

instance Show Timeout where { show _ = "<<timeout>>" }
instance Exception Timeout

timeout :: Int -> IO a -> IO (Maybe a)
timeout micros action
  | micros < 0 = Just <$> action
  | micros == 0 = return Nothing
  | otherwise = mask $ \restore -> do
      waiter <- myThreadId
      timer <- forkIO (withMask Unmasked (threadDelay micros >> myThreadId >>= throwTo waiter . Timeout))
      let expired e = if e == Timeout timer then return Nothing else throwIO e
      (restore (Just <$> action) `catch` expired) `finally` uninterruptibleMask_ (killThread timer)
