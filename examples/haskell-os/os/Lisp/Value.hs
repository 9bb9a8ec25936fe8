-- | Lisp's values.
module Lisp.Value (Value (..), Scope, isTrue, display, written) where

import Data.IORef

data Value
  = Number !Int
  | Bool !Bool
  | String String
  | Symbol String
  | List ![Value]
  | -- | It gives 'Nothing' for arguments that it does not take.
    Builtin String ([Value] -> Maybe (IO Value))
  | Closure [String] [Value] Scope
  | -- | What a definition or an effect gives.
    Void

-- | Frames of variables, innermost first.
type Scope = [IORef [(String, IORef Value)]]

isTrue :: Value -> Bool
isTrue (Bool False) = False
isTrue _ = True

-- | As 'written', but a string is its own text.
display :: Value -> String
display (String text) = text
display value = written value

-- | As it would be typed.
written :: Value -> String
written value = go value ""
  where
    go :: Value -> ShowS
    go = \case
      Number number -> shows number
      Bool truth -> showString (if truth then "#t" else "#f")
      String text -> showChar '"' . showString (concatMap escape text) . showChar '"'
      Symbol name -> showString name
      List [] -> showString "()"
      List (first : rest) -> showChar '(' . go first . foldr another (showChar ')') rest
      Builtin name _ -> showString ("#<" ++ name ++ ">")
      Closure {} -> showString "#<lambda>"
      Void -> showString "#<void>"
    another item after = showChar ' ' . go item . after
    escape '\n' = "\\n"
    escape c = ['\\' | c == '"' || c == '\\'] ++ [c]
