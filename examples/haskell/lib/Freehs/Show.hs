{-# LANGUAGE NoImplicitPrelude #-}
-- | Conversion to text.
module Freehs.Show where

import Freehs.Base
import Freehs.List

foreign import prim "quotInteger" quotInteger :: Integer -> Integer -> Integer
foreign import prim "remInteger" remInteger :: Integer -> Integer -> Integer

type ShowS = String -> String

class Show a where
  showsPrec :: Int -> a -> ShowS
  show :: a -> String
  showList :: [a] -> ShowS
  showsPrec _ x rest = show x ++ rest
  show x = showsPrec 0 x ""
  showList xs rest = showsBetween '[' ']' (map shows xs) rest

shows :: Show a => a -> ShowS
shows = showsPrec 0

showChar :: Char -> ShowS
showChar = (:)

showString :: String -> ShowS
showString = (++)

showParen :: Bool -> ShowS -> ShowS
showParen needed inner rest = if needed then '(' : inner (')' : rest) else inner rest

showsBetween :: Char -> Char -> [ShowS] -> ShowS
showsBetween open close items rest = open : showsSeparated "," items (close : rest)

showsSeparated :: String -> [ShowS] -> ShowS
showsSeparated _ [] rest = rest
showsSeparated separator (item : items) rest =
  item (if nullList items then rest else separator ++ showsSeparated separator items rest)

showsConstructor :: String -> [ShowS] -> Int -> ShowS
showsConstructor name fields context rest =
  showParen (context > 10 && not (nullList fields)) (showsSeparated " " (showString name : fields)) rest

showsRecord :: String -> [(String, ShowS)] -> Int -> ShowS
showsRecord name fields context rest = showParen (context > 10) record rest
  where
    record after = name ++ " {" ++ showsSeparated ", " (map field fields) ('}' : after)
    field (label, value) after = label ++ " = " ++ value after

showsInfix :: String -> Int -> ShowS -> ShowS -> Int -> ShowS
showsInfix name precedence left right context rest =
  showParen (context > precedence) (showsSeparated " " [left, showString name, right]) rest

-- | Digits come from the negated number, since 'minBound' has no positive twin.
showsNegated :: Int -> ShowS
showsNegated n rest =
  let !digit = unsafeChr (48 - remInt n 10)
   in if n > -10 then digit : rest else showsNegated (quotInt n 10) (digit : rest)

instance Show Int where
  showsPrec context n rest
    | n >= 0 = showsNegated (negate n) rest
    | otherwise = showParen (context > 6) (showChar '-' . showsNegated n) rest

-- | Each division of a large number gives eighteen digits.
showsNatural :: Integer -> ShowS
showsNatural n rest
  | n < chunk = shows (integerToInt n) rest
  | otherwise =
      let high = quotInteger n chunk
          !padded = integerToInt (n - high * chunk + chunk)
       in showsNatural high (tail (shows padded rest))
  where
    chunk = 1000000000000000000 :: Integer

instance Show Integer where
  showsPrec context n rest
    | n >= 0 = showsNatural n rest
    | otherwise = showParen (context > 6) (showChar '-' . showsNatural (negate n)) rest

instance Show Char where
  showsPrec _ '\'' rest = "'\\''" ++ rest
  showsPrec _ c rest = '\'' : showLitChar c ('\'' : rest)
  showList text rest = '"' : foldrList quoted ('"' : rest) text
    where
      quoted '"' after = '\\' : '"' : after
      quoted c after = showLitChar c after

showLitChar :: Char -> ShowS
showLitChar c rest
  | c > '\DEL' = '\\' : shows (ord c) (separated isDigit)
  | c == '\DEL' = "\\DEL" ++ rest
  | c == '\\' = c : c : rest
  | c >= ' ' = c : rest
  | c >= '\a' && c <= '\r' = '\\' : "abtnvfr" !! (ord c - 7) : rest
  | otherwise = '\\' : controlNames !! ord c ++ separated (\next -> c == '\SO' && next == 'H')
  where
    separated clashes = case rest of
      next : _ | clashes next -> '\\' : '&' : rest
      _ -> rest

controlNames :: [String]
controlNames = words
  "NUL SOH STX ETX EOT ENQ ACK BEL BS HT LF VT FF CR SO SI DLE DC1 DC2 DC3 DC4 NAK SYN ETB CAN EM SUB ESC FS GS RS US SP"

instance Show () where { show () = "()" }
instance Show Bool where { show b = if b then "True" else "False" }
instance Show Ordering where { show LT = "LT"; show EQ = "EQ"; show GT = "GT" }
instance Show a => Show [a] where { showsPrec _ = showList }

instance Show a => Show (Maybe a) where
  showsPrec _ Nothing = showString "Nothing"
  showsPrec context (Just x) = showsConstructor "Just" [showsPrec 11 x] context

instance (Show a, Show b) => Show (Either a b) where
  showsPrec context (Left x) = showsConstructor "Left" [showsPrec 11 x] context
  showsPrec context (Right y) = showsConstructor "Right" [showsPrec 11 y] context

showsTuple :: [ShowS] -> ShowS
showsTuple = showsBetween '(' ')'

instance (Show a, Show b) => Show (a, b) where
  showsPrec _ (a, b) = showsTuple [shows a, shows b]

instance (Show a, Show b, Show c) => Show (a, b, c) where
  showsPrec _ (a, b, c) = showsTuple [shows a, shows b, shows c]

instance (Show a, Show b, Show c, Show d) => Show (a, b, c, d) where
  showsPrec _ (a, b, c, d) = showsTuple [shows a, shows b, shows c, shows d]

instance (Show a, Show b, Show c, Show d, Show e) => Show (a, b, c, d, e) where
  showsPrec _ (a, b, c, d, e) = showsTuple [shows a, shows b, shows c, shows d, shows e]

instance (Show a, Show b, Show c, Show d, Show e, Show f) => Show (a, b, c, d, e, f) where
  showsPrec _ (a, b, c, d, e, f) = showsTuple [shows a, shows b, shows c, shows d, shows e, shows f]

instance (Show a, Show b, Show c, Show d, Show e, Show f, Show g) => Show (a, b, c, d, e, f, g) where
  showsPrec _ (a, b, c, d, e, f, g) =
    showsTuple [shows a, shows b, shows c, shows d, shows e, shows f, shows g]

instance (Show a, Show b, Show c, Show d, Show e, Show f, Show g, Show h)
  => Show (a, b, c, d, e, f, g, h) where
  showsPrec _ (a, b, c, d, e, f, g, h) =
    showsTuple [shows a, shows b, shows c, shows d, shows e, shows f, shows g, shows h]

instance (Show a, Show b, Show c, Show d, Show e, Show f, Show g, Show h, Show i)
  => Show (a, b, c, d, e, f, g, h, i) where
  showsPrec _ (a, b, c, d, e, f, g, h, i) =
    showsTuple [shows a, shows b, shows c, shows d, shows e, shows f, shows g, shows h, shows i]

instance (Show a, Show b, Show c, Show d, Show e, Show f, Show g, Show h, Show i, Show j)
  => Show (a, b, c, d, e, f, g, h, i, j) where
  showsPrec _ (a, b, c, d, e, f, g, h, i, j) =
    showsTuple [shows a, shows b, shows c, shows d, shows e, shows f, shows g, shows h, shows i, shows j]

instance (Show a, Show b, Show c, Show d, Show e, Show f, Show g, Show h, Show i, Show j, Show k)
  => Show (a, b, c, d, e, f, g, h, i, j, k) where
  showsPrec _ (a, b, c, d, e, f, g, h, i, j, k) =
    showsTuple [shows a, shows b, shows c, shows d, shows e, shows f, shows g, shows h, shows i, shows j, shows k]

instance (Show a, Show b, Show c, Show d, Show e, Show f, Show g, Show h, Show i, Show j, Show k, Show l)
  => Show (a, b, c, d, e, f, g, h, i, j, k, l) where
  showsPrec _ (a, b, c, d, e, f, g, h, i, j, k, l) =
    showsTuple [shows a, shows b, shows c, shows d, shows e, shows f, shows g, shows h, shows i, shows j, shows k, shows l]
