import Control.Concurrent
import Control.Monad

main :: IO ()
main = do
  first <- newEmptyMVar
  end <- foldM (\from _ -> newEmptyMVar >>= \to -> to <$ forkIO (forever (takeMVar from >>= \n -> putMVar to $! n + 1))) first [1 .. 40 :: Int]
  foldM (\n _ -> putMVar first n >> takeMVar end) (0 :: Int) [1 .. 50 :: Int] >>= print
