import Control.Concurrent
import Control.Monad
import Data.IORef

main :: IO ()
main = do
  count <- newIORef (0 :: Int)
  spinner <- forkIO (forever (atomicModifyIORef' count (\n -> (n + 1, ()))))
  let await = readIORef count >>= \n -> when (n < 1000) await
  await >> killThread spinner
  shared <- newIORef (0 :: Int)
  let slow = length (filter even [1 .. 60000 :: Int])
  results <- replicateM 3 $ do
    result <- newEmptyMVar
    _ <- forkIO (replicateM_ 2000 (atomicModifyIORef' shared (\n -> (n + 1, ()))) >> (putMVar result $! slow))
    return result
  mapM takeMVar results >>= print
  readIORef shared >>= print
