-- | Compiles a Haskell program on the board, and runs it in a heap of its own.
module Guest (runHaskell) where

import Control.Concurrent
import Control.Exception
import Control.Monad
import Device.Console
import Failure
import LineEditor

newtype Guest = Guest Int

foreign import ccall "guest.start" start :: String -> IO Guest
foreign import ccall "guest.end" end :: Guest -> IO ()

-- | Gives it a turn. The result is the microseconds until its next, -1 if it waits for a line, or
-- -2 less its exit status.
foreign import ccall "guest.step" step :: Guest -> IO Int

-- | An empty line is the end of its input.
foreign import ccall "guest.feed" feed :: Guest -> String -> IO ()

-- | The file, and then the program's arguments.
runHaskell :: Keyboard -> [String] -> IO ()
runHaskell keyboard arguments = do
  history <- newHistory
  let run guest = step guest >>= \case
        -1 -> readLine keyboard history >>= feed guest . typed >> run guest
        result
          | result >= 0 -> (if result == 0 then yield else threadDelay result) >> run guest
          | otherwise -> when (result /= -2) (failWith ("exit status " ++ show (-2 - result)))
  bracket (start (concatMap (++ "\0") arguments)) end run
  where
    typed (Line line) = line ++ "\n"
    typed _ = ""
