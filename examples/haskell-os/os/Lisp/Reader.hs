-- | S-expressions, on the parser combinators.
module Lisp.Reader (Reading (..), readProgram) where

import Data.Char (isDigit, isSpace)
import Lisp.Value
import Parser

-- | A failure says the line and the reason.
data Reading = Read [Value] | Unfinished String | Wrong String

readProgram :: String -> Reading
readProgram source = case runParser (blank *> many expression <* expect "unexpected )" end) source of
  Parsed values _ -> Read values
  Broken reason "" -> Unfinished reason
  Broken reason rest -> Wrong ("line " ++ show (1 + newlines source - newlines rest) ++ ": " ++ reason)
  Failed -> Wrong "not a program"
  where
    newlines = length . filter (== '\n')

blank :: Parser ()
blank = spaces <* many (char ';' *> while (/= '\n') *> spaces)

expression :: Parser Value
expression = (list <|> quoted <|> text <|> atom) <* blank
  where
    list = char '(' *> blank *> (List <$> many expression) <* expect "missing )" (char ')')
    quoted = char '\'' *> blank *> ((\value -> List [Symbol "quote", value]) <$> expect "nothing to quote" expression)
    text = char '"' *> (String <$> many character) <* expect "missing \"" (char '"')
    character = char '\\' *> expect "unknown escape" escape <|> satisfy (/= '"')
    escape = '\n' <$ char 'n' <|> '\t' <$ char 't' <|> char '\\' <|> char '"'

atom :: Parser Value
atom = while1 (\c -> not (isSpace c) && c `notElem` "()'\";") >>= \case
  "#t" -> pure (Bool True)
  "#f" -> pure (Bool False)
  name
    | Just number <- parseAll integer name -> pure (Number number)
    | c : _ <- dropWhile (`elem` "+-") name, isDigit c -> expect (name ++ " is not a 64-bit integer") empty
    | otherwise -> pure (Symbol name)
