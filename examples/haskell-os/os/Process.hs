-- | Named threads that can be listed, waited for and killed.
module Process
  ( Processes, Process, processId, processName, Exit (..), describeExit, newProcesses
  , spawn, spawnThen, wait, kill, running, module Channel
  ) where

import Channel
import Control.Concurrent
import Control.Exception
import Failure
import Freehs.Raise (withMask)

-- | The last number given out, and the living processes, newest first.
newtype Processes = Processes (MVar (Int, [Process]))

data Process = Process {processId :: Int, processName :: String, thread :: ThreadId, ending :: MVar Exit}

data Exit = Finished | Crashed SomeException

describeExit :: Exit -> String
describeExit Finished = "finished"
describeExit (Crashed failure) = describe failure

newProcesses :: IO Processes
newProcesses = Processes <$> newMVar (0, [])

spawn :: Processes -> String -> IO () -> IO Process
spawn table name body = spawnThen table name body (const (return ()))

-- | As 'spawn', and the process's last act is to report how it ended. That must not block.
spawnThen :: Processes -> String -> IO () -> (Exit -> IO ()) -> IO Process
spawnThen (Processes table) name body report = mask_ $ modifyMVar table $ \(previous, others) -> do
  let !number = previous + 1
  ended <- newEmptyMVar
  -- It is unmasked whatever its parent is, so that it can always be killed.
  child <- forkIO $ do
    exit <- (Finished <$ withMask Unmasked body) `catch` (return . Crashed)
    uninterruptibleMask_ $ do
      modifyMVar_ table (\(count, living) -> (,) count <$> without number living)
      putMVar ended exit
      report exit
  let process = Process number name child ended
  return ((number, process : others), process)
  where
    without number living = let rest = filter ((/= number) . processId) living in rest <$ evaluate (length rest)

-- | Any number of threads may wait, before or after it ends.
wait :: Process -> IO Exit
wait = readMVar . ending

-- | Returns once it has ended.
kill :: Process -> IO ()
kill process = killThread (thread process) <* wait process

-- | Oldest first.
running :: Processes -> IO [Process]
running (Processes table) = reverse . snd <$> readMVar table
