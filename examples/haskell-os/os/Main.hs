-- | Starts the keyboard, the heartbeat and the shell, and supervises them.
module Main (main) where

import Control.Monad
import Device.Console
import Device.Power
import Heartbeat
import Process
import Shell
import Shell.Command
import Supervisor

main :: IO ()
main = do
  system <- newSystem
  supervise (supervisor system) (processes system) (Limit 5 60_000_000) report
    [ Child keyboardName Permanent (runKeyboard (keyboard system))
    , Child "heartbeat" Permanent (runHeartbeat (heartbeat system))
    , Child shellName Permanent (runShell system)
    ]

keyboardName, shellName :: String
keyboardName = "keyboard"
shellName = "shell"

report :: Child -> Exit -> Verdict -> IO ()
report _ Finished Dropped = return ()
report child exit verdict = do
  freshLine
  writeLine ("supervisor: " ++ childName child ++ ": " ++ describeExit exit ++ outcome verdict)
  -- Without these, nobody could even ask for a restart.
  when (verdict == GivenUp && childName child `elem` [keyboardName, shellName]) (powerOff 1)
  where
    outcome Restarted = "; restarting it"
    outcome GivenUp = "; it fails too often, so it stays stopped"
    outcome Dropped = ""
