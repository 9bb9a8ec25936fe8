import Control.Concurrent
import Control.Exception
import Control.Monad

victim :: (IO () -> IO ()) -> (ThreadId -> IO ()) -> IO ()
victim body attack = do
  [started, done] <- replicateM 2 newEmptyMVar
  thread <- forkFinally (body (putMVar started ())) (\outcome -> print outcome >> putMVar done ())
  takeMVar started >> attack thread >> takeMVar done
  killThread thread

main :: IO ()
main = do
  never <- newEmptyMVar
  victim (>> takeMVar never) killThread
  victim (>> threadDelay 100000000) (`throwTo` Overflow)
  victim (>> print (length (show (sum [1 :: Integer ..])))) killThread
  victim (\ready -> mask_ (ready >> takeMVar never)) killThread
  victim (\ready -> uninterruptibleMask_ (ready >> threadDelay 20000 >> putStrLn "finished first") >> takeMVar never) killThread
  putMVar never () >> isEmptyMVar never >>= print
  (myThreadId >>= killThread) `catch` \e -> print (e :: AsyncException)
