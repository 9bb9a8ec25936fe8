-- | Flashes the board's LED, to show that threads are being scheduled.
module Heartbeat (Heartbeat, newHeartbeat, runHeartbeat, setBeating, isBeating) where

import Control.Concurrent
import Control.Exception
import Control.Monad
import Device.Gpio
import Device.Timer

-- | Full while it is on. While it is off, the thread waits here.
newtype Heartbeat = Heartbeat (MVar ())

newHeartbeat :: IO Heartbeat
newHeartbeat = Heartbeat <$> newMVar ()

runHeartbeat :: Heartbeat -> IO ()
runHeartbeat (Heartbeat gate) = do
  -- The LED is lit when its pin is low.
  led <- outputPin 47 High
  forever $ do
    readMVar gate
    bracket_ (writePin led Low) (writePin led High) (sleepMillis 500)
    sleepMillis 500

setBeating :: Heartbeat -> Bool -> IO ()
setBeating (Heartbeat gate) True = void (tryPutMVar gate ())
setBeating (Heartbeat gate) False = void (tryTakeMVar gate)

isBeating :: Heartbeat -> IO Bool
isBeating (Heartbeat gate) = not <$> isEmptyMVar gate
