import Control.Concurrent
import Control.Monad

main :: IO ()
main = do
  box <- newEmptyMVar
  tryTakeMVar box >>= print
  mapM (tryPutMVar box) "ab" >>= print
  (,,) <$> readMVar box <*> swapMVar box 'c' <*> tryReadMVar box >>= print
  total <- newMVar (0 :: Int)
  finished <- forM [1 .. 8] $ \n -> do
    done <- newEmptyMVar
    _ <- forkIO (replicateM_ 50 (modifyMVar_ total (\t -> yield >> (return $! t + n))) >> putMVar done ())
    return done
  mapM_ takeMVar finished
  readMVar total >>= print
