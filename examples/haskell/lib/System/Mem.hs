module System.Mem (performGC, performMajorGC, liveBytes) where

-- | Collects, and gives the bytes that the heap and the stacks still hold. GHC has no such function.
foreign import prim "collect" liveBytes :: IO Int

performGC, performMajorGC :: IO ()
performGC = () <$ liveBytes
performMajorGC = performGC
