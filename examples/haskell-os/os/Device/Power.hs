-- | The end of a run. Neither function returns.
module Device.Power (powerOff, reboot) where

-- | The argument is the exit status under an emulator.
foreign import ccall "power.off" powerOff :: Int -> IO ()

foreign import ccall "power.cycle" reboot :: IO ()
