-- | The command line.
module Shell (runShell) where

import Control.Concurrent (yield)
import Control.Monad
import Data.Char (isSpace, toLower)
import Data.List (find)
import Device.Console
import Device.Power
import Device.Timer
import Failure
import Guest
import LineEditor
import Lisp
import Process
import Shell.Command
import Shell.Files
import Shell.Hardware
import Shell.Radio
import Supervisor
import System.Mem
import Text

runShell :: System -> IO ()
runShell system = do
  history <- newHistory
  let known = commands system
  time <- now
  writeLine ("Haskell OS, ready after " ++ show time ++ " us. Type `help` for the commands.")
  repl $ True <$ do
    takeForeground (keyboard system)
    -- What the last command set going gets to speak before the prompt.
    yield >> freshLine >> write "haskell-os> "
    readLine (keyboard system) history >>= \case
      Line line -> unless (all isSpace line) (join (prepare known line))
      ControlD -> freshLine >> writeLine "To stop, use `poweroff`."
      EndOfInput -> freshLine >> powerOff 0

-- | The action that a line asks for.
prepare :: [Command] -> String -> IO (IO ())
prepare known line = case find ((== map toLower wanted) . name) known of
  Nothing -> failWith ("there is no command `" ++ wanted ++ "`: try `help`")
  Just command -> maybe (failWith ("usage: " ++ synopsis command ++ " (" ++ purpose command ++ ")")) return $
    parseAll (spaces *> arguments command) after
  where
    (wanted, after) = break isSpace (dropWhile isSpace line)

synopsis :: Command -> String
synopsis command = unwords (name command : words (usage command))

commands :: System -> [Command]
commands system = known
  where
    known = help : fileCommands ++ radioCommand system : languages ++ jobs ++ hardwareCommands system
    help = Command "help" "" "list the commands" $ pure (table [(synopsis it, purpose it) | it <- known])
    languages =
      [ Command "lisp" "[run FILE]" "start Lisp, or run a file" $
          (keyword "run" *> (lispRun <$> word)) `orElse` lispRepl (keyboard system)
      , Command "haskell" "run FILE [ARGS]" "compile a program and run it" $
          keyword "run" *> (runHaskell (keyboard system) <$> some word)
      ]
    jobs =
      [ Command "ps" "" "list the processes, and the live heap" $ pure (listProcesses system)
      , Command "spawn" "[permanent] LINE" "run a command under the supervisor" $
          start <$> (Permanent <$ keyword "permanent") `orElse` Temporary <*> while1 (const True)
      , Command "wait" "PID" "wait for a process to end" $ onProcess system (wait >=> writeLine . describeExit)
      , Command "kill" "PID" "end a process" $ onProcess system kill
      ]
    start kind line = do
      process <- prepare known line >>= startChild (supervisor system) . Child line kind
      freshLine >> writeLine ("started process " ++ show (processId process))

listProcesses :: System -> IO ()
listProcesses system = do
  living <- running (processes system)
  forM_ living (\process -> writeLine (padLeft ' ' 5 (show (processId process)) ++ "  " ++ processName process))
  liveBytes >>= \bytes -> writeLine ("live heap: " ++ show bytes ++ " bytes")

onProcess :: System -> (Process -> IO ()) -> Parser (IO ())
onProcess system action = act <$> natural
  where
    act number = running (processes system)
      >>= maybe (failWith ("there is no process " ++ show number)) action . find ((== number) . processId)
