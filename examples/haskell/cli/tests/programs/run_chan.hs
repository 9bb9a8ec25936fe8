import Control.Concurrent
import Control.Monad

-- A thread for each prime passes on what that prime does not divide.
sieve :: Int -> Chan Int -> IO [Int]
sieve 0 _ = return []
sieve count input = do
  prime <- readChan input
  output <- newChan
  _ <- forkIO (getChanContents input >>= writeList2Chan output . filter ((/= 0) . (`mod` prime)))
  (prime :) <$> sieve (count - 1) output

main :: IO ()
main = do
  numbers <- newChan
  copy <- dupChan numbers
  writeList2Chan numbers [2 .. 120]
  sieve 25 numbers >>= print
  replicateM 3 (readChan copy) >>= print
  units <- newQSem 1
  waitQSem units >> forkIO (putStrLn "signal" >> signalQSem units) >> waitQSem units >> putStrLn "got it"
