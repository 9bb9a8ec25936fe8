-- | Lisp at its prompt, and from a file.
module Lisp (lispRepl, lispRun) where

import Control.Exception
import Control.Monad
import Device.Console
import Failure
import Files
import LineEditor
import Lisp.Builtins
import Lisp.Eval
import Lisp.Reader
import Lisp.Value

lispRepl :: Keyboard -> IO ()
lispRepl keyboard = do
  requireForeground keyboard
  scope <- extend builtins []
  history <- newHistory
  let continue prompt earlier = do
        freshLine >> write prompt
        readLine keyboard history >>= \case
          Line line -> let source = earlier ++ line ++ "\n" in case readProgram source of
            Read forms -> True <$ mapM_ (eval scope >=> showResult) forms
            Unfinished _ -> continue "  ... " source
            Wrong reason -> failWith reason
          _ -> return False
  repl (continue "lisp> " "" `catch` \Quit -> return False)
  where
    showResult Void = return ()
    showResult value = freshLine >> writeLine (written value)

-- | A file with a syntax error does not start.
lispRun :: FilePath -> IO ()
lispRun path = do
  source <- readText path
  scope <- extend builtins []
  about path $ case readProgram (source ++ "\n") of
    Read forms -> mapM_ (eval scope) forms `catch` \Quit -> return ()
    Unfinished reason -> failWith (reason ++ " at the end")
    Wrong reason -> failWith reason
