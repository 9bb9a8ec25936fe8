-- | The functions that a Lisp program starts with.
module Lisp.Builtins (builtins, Quit (..)) where

import Control.Exception
import Control.Monad
import Data.Bits
import Device.Console
import Device.Gpio
import Device.Timer
import Failure
import Lisp.Value
import Parser

-- | What @exit@ throws.
data Quit = Quit

instance Show Quit where
  show _ = "exit"

instance Exception Quit

type Function = [Value] -> Maybe (IO Value)

builtins :: [(String, Value)]
builtins = [(name, Builtin name function) | (name, function) <- arithmetic ++ lists ++ strings ++ types ++ effects]

arithmetic, lists, strings, types, effects :: [(String, Function)]
arithmetic =
  [ ("+", fold add . (Number 0 :))
  , ("-", fold minus . withUnit 0)
  , ("*", fold times . (Number 1 :))
  , ("/", fold (\a b -> evaluate (a `quot` b)) . withUnit 1)
  , ("mod", \case [Number a, Number b] -> answer (Number (a `mod` b)); _ -> Nothing)
  , ("=", chain (==)), ("<", chain (<)), (">", chain (>)), ("<=", chain (<=)), (">=", chain (>=))
  ]
  where
    withUnit unit arguments = [Number unit | length arguments == 1] ++ arguments
    fold step = numbers >=> \case first : rest -> Just (Number <$> foldM step first rest); _ -> Nothing
    chain holds = numbers >=> \case
      values@(_ : rest@(_ : _)) -> answer (Bool (and (zipWith holds values rest)))
      _ -> Nothing
    numbers = mapM (\case Number number -> Just number; _ -> Nothing)
    add a b = checked (a + b) (xor a (a + b) .&. xor b (a + b) < 0)
    minus a b = checked (a - b) (xor a b .&. xor a (a - b) < 0)
    times a b = checked (a * b) (a /= 0 && a * b `quot` a /= b)
    checked :: Int -> Bool -> IO Int
    checked result overflows = if overflows then failWith "arithmetic overflow" else return result
lists =
  [ ("car", \case [List (first : _)] -> answer first; _ -> Nothing)
  , ("cdr", \case [List (_ : rest)] -> answer (List rest); _ -> Nothing)
  , ("cons", \case [first, List rest] -> answer (List (first : rest)); _ -> Nothing)
  , ("list", answer . List)
  , ("length", \case [List items] -> answer (Number (length items)); _ -> Nothing)
  ]
strings =
  [ ("string-append", mapM (\case String text -> Just text; _ -> Nothing) >=> answer . String . concat)
  , ("string-length", \case [String text] -> answer (Number (length text)); _ -> Nothing)
  , ("number->string", \case [Number number] -> answer (String (show number)); _ -> Nothing)
  , ("string->number", \case [String text] -> answer (maybe (Bool False) Number (parseAll integer text)); _ -> Nothing)
  ]
types =
  [ ("not", test (not . isTrue))
  , ("null?", test (\case List [] -> True; _ -> False))
  , ("number?", test (\case Number _ -> True; _ -> False))
  , ("string?", test (\case String _ -> True; _ -> False))
  , ("list?", test (\case List _ -> True; _ -> False))
  , ("symbol?", test (\case Symbol _ -> True; _ -> False))
  , ("boolean?", test (\case Bool _ -> True; _ -> False))
  ]
  where
    test holds = \case [value] -> answer (Bool (holds value)); _ -> Nothing
effects =
  [ ("display", \case [value] -> effect (write (display value)); _ -> Nothing)
  , ("newline", \case [] -> effect (write "\n"); _ -> Nothing)
  , ("uart-print", \case [value] -> effect (writeLine (display value)); _ -> Nothing)
  , ("gpio-write", \case [Number pin, Number level] -> fromBit level >>= effect . outputPin pin; _ -> Nothing)
  , ("gpio-read", \case [Number pin] -> Just (Number . toBit <$> probe pin); _ -> Nothing)
  , ("delay", \case [Number millis] | millis >= 0 -> effect (sleepMillis millis); _ -> Nothing)
  , ("exit", \case [] -> Just (throwIO Quit); _ -> Nothing)
  ]

answer :: Value -> Maybe (IO Value)
answer = Just . return

effect :: IO a -> Maybe (IO Value)
effect action = Just (Void <$ action)
