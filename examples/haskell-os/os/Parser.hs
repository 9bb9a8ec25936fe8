-- | Parser combinators. An alternative that fails gives its input back, unless 'expect' has
-- committed to it.
module Parser
  ( Parser, Result (..), runParser, parseAll, expect, satisfy, char, string, while, while1
  , spaces, end, integer, module Control.Applicative
  ) where

import Control.Applicative
import Control.Monad
import Data.Char (isDigit, isSpace, ord)

newtype Parser a = Parser {runParser :: String -> Result a}

data Result a
  = Parsed a String
  | Failed
  | -- | What is wrong, and the input from there on.
    Broken String String

instance Functor Parser where
  fmap = liftM

instance Applicative Parser where
  pure = Parser . Parsed
  (<*>) = ap

instance Monad Parser where
  parser >>= next = Parser $ \input -> case runParser parser input of
    Parsed value rest -> runParser (next value) rest
    Failed -> Failed
    Broken reason rest -> Broken reason rest

instance Alternative Parser where
  empty = Parser (const Failed)
  first <|> second = Parser $ \input -> case runParser first input of
    Failed -> runParser second input
    result -> result

-- | The value of the whole input.
parseAll :: Parser a -> String -> Maybe a
parseAll parser input = case runParser parser input of
  Parsed value "" -> Just value
  _ -> Nothing

-- | Makes failure final, for this reason.
expect :: String -> Parser a -> Parser a
expect reason parser = parser <|> Parser (Broken reason)

satisfy :: (Char -> Bool) -> Parser Char
satisfy wanted = Parser $ \case
  c : rest | wanted c -> Parsed c rest
  _ -> Failed

char :: Char -> Parser Char
char = satisfy . (==)

string :: String -> Parser ()
string = mapM_ char

while, while1 :: (Char -> Bool) -> Parser String
while wanted = Parser (uncurry Parsed . span wanted)
while1 wanted = (:) <$> satisfy wanted <*> while wanted

spaces, end :: Parser ()
spaces = void (while isSpace)
end = Parser (\input -> if null input then Parsed () input else Failed)

-- | Decimal, with any sign. It fails if the number is too large for an 'Int'.
integer :: Parser Int
integer = do
  sign <- -1 <$ char '-' <|> 1 <$ optional (char '+')
  while1 isDigit >>= foldM (append sign) 0
  where
    append :: Int -> Int -> Char -> Parser Int
    append sign high digit =
      let number = high * 10 + sign * (ord digit - 48) in number <$ guard (number `quot` 10 == high)
