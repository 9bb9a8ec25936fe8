module System.IO.Unsafe (unsafePerformIO, unsafeInterleaveIO) where

import Freehs.Raise
