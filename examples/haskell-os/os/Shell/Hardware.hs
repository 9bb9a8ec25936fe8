-- | Commands about the board.
module Shell.Hardware (hardwareCommands) where

import Control.Exception
import Control.Monad
import Data.Bits
import Data.Char (digitToInt, isHexDigit)
import Device.Console
import Device.Gpio
import Device.Mmu
import Device.Power
import Device.Timer
import Heartbeat
import Shell.Command
import Text

hardwareCommands :: System -> [Command]
hardwareCommands system =
  [ Command "blink" "[PIN] [TIMES]" "flash an LED (27, 5)" $ blink <$> natural `orElse` 27 <*> natural `orElse` 5
  , Command "gpio" "PIN [0|1|in]" "read, drive or release a pin" $ natural >>= gpio
  , Command "echo" "" "echo keys until Ctrl-D" $ pure (echo (keyboard system))
  , Command "timer" "" "read the timer, and time a sleep" $ pure timer
  , Command "uptime" "" "show the time since the start" $ pure (now >>= writeLine . ("up " ++) . clock)
  , Command "heartbeat" "[on|off]" "show or switch the LED's thread" $
      (switch True <$ keyword "on" <|> switch False <$ keyword "off") `orElse` showBeating
  , Command "vm" "[fault ADDRESS]" "show the MMU's table, or cause a data abort" $
      (keyword "fault" *> (fault <$> hexadecimal)) `orElse` showMmu
  , Command "reboot" "" "restart the board" $ pure reboot
  , Command "poweroff" "" "halt the board" $ pure (writeLine "Powered off." >> powerOff 0)
  ]
  where
    switch on = setBeating (heartbeat system) on >> showBeating
    showBeating = isBeating (heartbeat system) >>= writeLine . ("heartbeat " ++) . onOrOff

onOrOff :: Bool -> String
onOrOff on = if on then "on" else "off"

blink :: Int -> Int -> IO ()
blink number times = do
  pin <- outputPin number Low
  replicateM_ times (bracket_ (writePin pin High) (writePin pin Low) (sleepMillis 250) >> sleepMillis 250)

gpio :: Int -> Parser (IO ())
gpio number = (drive <$> level <|> release <$ keyword "in") `orElse` (probe number >>= report)
  where
    level = natural >>= maybe empty pure . fromBit
    drive to = outputPin number to >> probe number >>= report
    release = inputPin number >>= readPin >>= report
    report at = writeLine ("GPIO " ++ show number ++ " = " ++ show (toBit at))

echo :: Keyboard -> IO ()
echo keys = readKey keys >>= mapM_ (\key -> when (key /= '\EOT') (write [key] >> echo keys))

timer :: IO ()
timer = do
  before <- now
  sleepMillis 100
  after <- now
  table [("timer", show before ++ " us"), ("100 ms sleep", show (after - before) ++ " us")]

clock :: Micros -> String
clock micros = show (seconds `quot` 3600) ++ concatMap sixtieths [seconds `quot` 60, seconds]
  where
    seconds = micros `quot` 1_000_000
    sixtieths count = ':' : padLeft '0' 2 (show (count `rem` 60))

hexadecimal :: Parser Int
hexadecimal = do
  digits <- optional (string "0x") *> while1 isHexDigit <* spaces
  foldl (\high digit -> high * 16 + digitToInt digit) 0 digits <$ guard (length digits <= 8)

showMmu :: IO ()
showMmu = do
  bits <- control
  base <- tableAddress
  let state label flag = label ++ onOrOff (bits .&. flag /= 0)
  writeLine $ state "MMU " 1 ++ state ", data cache " 4 ++ state ", instruction cache " 0x1000
    ++ ", table at " ++ hex 8 base
  writeLine "virtual            physical  use  memory"
  regions >>= mapM_ (writeLine . row)
  where
    row (Region start stop Mapping {..}) =
      hex 8 start ++ "-" ++ hex 8 (stop - 1) ++ "  " ++ hex 8 (start + offset) ++ "  "
        ++ rights access ++ (if executable then "x  " else "-  ") ++ kind memory
    rights = \case NoAccess -> "--"; ReadOnly -> "r-"; ReadWrite -> "rw"
    kind = \case Ordered -> "ordered"; Device -> "device"; WriteThrough -> "write-through"; WriteBack -> "write-back"
