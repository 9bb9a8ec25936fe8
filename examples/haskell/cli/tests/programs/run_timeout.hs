import Control.Concurrent
import Control.Exception
import System.Timeout

-- Each attempt must go on from where the one before was cut short, or none would finish.
persist :: Int -> IO Int
persist x = timeout 2000 (evaluate x) >>= maybe (persist x) return

main :: IO ()
main = do
  timeout 5000 (threadDelay 60000000) >>= print
  timeout 60000000 (timeout 5000 (threadDelay 60000000)) >>= print
  timeout 5000 (timeout 60000000 (threadDelay 60000000)) >>= print
  persist (foldr (\n rest -> length (show (product [1 .. n])) + rest) 0 [1 .. 700 :: Integer]) >>= print
