-- | Pins, whose direction is in their type: an input cannot be written, nor an output read.
module Device.Gpio
  (InputPin, OutputPin, Level (..), inputPin, outputPin, readPin, writePin, probe, toBit, fromBit) where

import Control.Monad
import Failure

foreign import ccall "pin.drive" primDrive :: Int -> Bool -> IO Bool
foreign import ccall "pin.release" primRelease :: Int -> IO Bool
foreign import ccall "pin.read" primRead :: Int -> IO Bool

newtype InputPin = InputPin Int
newtype OutputPin = OutputPin Int

data Level = Low | High

onPin :: (Int -> IO Bool) -> Int -> IO Level
onPin action number = about ("GPIO " ++ show number) ((\high -> if high then High else Low) <$> action number)

-- | It is pulled down.
inputPin :: Int -> IO InputPin
inputPin number = InputPin number <$ onPin primRelease number

-- | It is at this level from the first moment.
outputPin :: Int -> Level -> IO OutputPin
outputPin number level = let pin = OutputPin number in pin <$ writePin pin level

readPin :: InputPin -> IO Level
readPin (InputPin number) = probe number

writePin :: OutputPin -> Level -> IO ()
writePin (OutputPin number) level = void (onPin (`primDrive` (toBit level == 1)) number)

-- | The level on the wire, as a meter would show it. An output stays an output.
probe :: Int -> IO Level
probe = onPin primRead

toBit :: Level -> Int
toBit Low = 0
toBit High = 1

fromBit :: Int -> Maybe Level
fromBit bit = lookup bit [(0, Low), (1, High)]
