import Control.Monad
import Data.IORef
import System.IO.Unsafe

counter :: IORef Int
counter = unsafePerformIO (newIORef 0)
{-# NOINLINE counter #-}

next :: IO Int
next = atomicModifyIORef' counter (\n -> (n + 1, n))

main :: IO ()
main = do
  [a, b] <- replicateM 2 (newIORef "")
  forM_ "abc" (modifyIORef a . (:))
  writeIORef b undefined
  readIORef a >>= \text -> print (text, a == a, a == b)
  later <- unsafeInterleaveIO next
  replicateM 3 next >>= print
  print (later, later)
