-- | The system timer. A thread that sleeps is woken by its alarm.
module Device.Timer (Micros, now, sleepMillis) where

import Control.Concurrent

type Micros = Int

-- | The time since the board started.
foreign import ccall "clock.micros" now :: IO Micros

sleepMillis :: Int -> IO ()
sleepMillis millis = threadDelay (min millis (maxBound `quot` 1000) * 1000)
