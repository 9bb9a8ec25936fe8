import Control.Applicative
import Data.Char

newtype Parser a = Parser { parse :: String -> Maybe (a, String) }

instance Functor Parser where
  fmap f p = Parser $ \s -> fmap (\(a, rest) -> (f a, rest)) (parse p s)

instance Applicative Parser where
  pure a = Parser $ \s -> Just (a, s)
  pf <*> pa = pf >>= (<$> pa)

instance Monad Parser where
  p >>= f = Parser $ \s -> parse p s >>= \(a, rest) -> parse (f a) rest

instance Alternative Parser where
  empty = Parser (const Nothing)
  p <|> q = Parser $ \s -> parse p s <|> parse q s

satisfy :: (Char -> Bool) -> Parser Char
satisfy ok = Parser step
  where
    step (c : cs) | ok c = Just (c, cs)
    step _ = Nothing

token p = p <* many (satisfy isSpace)
symbol = token . satisfy . (==)

chainl1 :: Parser a -> Parser (a -> a -> a) -> Parser a
chainl1 p op = p >>= rest
  where rest a = (op <*> pure a <*> p >>= rest) <|> pure a

expr, term, factor :: Parser Integer
expr = term `chainl1` ((+) <$ symbol '+' <|> (-) <$ symbol '-')
term = factor `chainl1` ((*) <$ symbol '*' <|> div <$ symbol '/')
factor = read <$> token (some (satisfy isDigit)) <|> symbol '(' *> expr <* symbol ')'

main :: IO ()
main = mapM_ (print . parse expr) ["1 + 2 * 3", "(8 - 2 - 1) * 10 / 4 end", "*"]
