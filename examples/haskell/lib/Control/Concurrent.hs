module Control.Concurrent
  ( ThreadId, myThreadId, forkIO, forkFinally, killThread, throwTo, yield, threadDelay
  , module Control.Concurrent.MVar, module Control.Concurrent.Chan, module Control.Concurrent.QSem
  ) where

import Control.Concurrent.Chan
import Control.Concurrent.MVar
import Control.Concurrent.QSem
import Control.Exception
import Freehs.Base
import Freehs.IO (report)
import Freehs.Raise
import Freehs.Thread

forkIO :: IO () -> IO ThreadId
forkIO action = primFork (primCatch action uncaught)
  where
    uncaught (Raised CausedByKill _ _) = return ()
    uncaught (Raised CausedByDeadlock _ _) = return ()
    uncaught raised = report raised

forkFinally :: IO a -> (Either SomeException a -> IO ()) -> IO ThreadId
forkFinally action andThen = mask (\restore -> forkIO (try (restore action) >>= andThen))

killThread :: ThreadId -> IO ()
killThread thread = raiseIn thread (Raised CausedByKill "" Nothing)
