module Control.Concurrent.QSem (QSem, newQSem, waitQSem, signalQSem) where

import Control.Concurrent.Chan
import Freehs.Raise

-- | A channel that holds a token for each free unit.
newtype QSem = QSem (Chan ())

newQSem :: Int -> IO QSem
newQSem units = newChan >>= \tokens -> QSem tokens <$ writeList2Chan tokens (replicate units ())

waitQSem, signalQSem :: QSem -> IO ()
waitQSem (QSem tokens) = mask_ (readChan tokens)
signalQSem (QSem tokens) = uninterruptibleMask_ (writeChan tokens ())
