module GHC.Clock (getMonotonicTime, getMonotonicTimeNSec) where

import Data.Word

foreign import prim "now" getMonotonicTimeNSec :: IO Word64

getMonotonicTime :: IO Double
getMonotonicTime = (\nanos -> fromIntegral nanos / 1e9) <$> getMonotonicTimeNSec
