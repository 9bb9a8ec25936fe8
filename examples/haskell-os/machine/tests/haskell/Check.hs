-- | What the test programs share.
module Check (check, failure, finish) where

import Control.Exception
import Device.Console
import Device.Power
import Failure

-- | Ends the run, with status 1, unless the two are equal.
check :: (Eq a, Show a) => String -> a -> a -> IO ()
check what expected found
  | expected == found = writeLine ("ok: " ++ what)
  | otherwise = writeLine (what ++ ": expected " ++ show expected ++ ", found " ++ show found) >> powerOff 1

-- | The words of what the action throws.
failure :: IO a -> IO String
failure action = ("" <$ action) `catch` (return . describe)

finish :: IO ()
finish = writeLine "all passed"
