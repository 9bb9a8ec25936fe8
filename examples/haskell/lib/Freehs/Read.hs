{-# LANGUAGE NoImplicitPrelude #-}
-- | Conversion from text.
module Freehs.Read where

import Freehs.Base
import Freehs.Char
import Freehs.Float
import Freehs.List
import Freehs.Real
import Freehs.Show

type ReadS a = String -> [(a, String)]

class Read a where
  readsPrec :: Int -> ReadS a
  readList :: ReadS [a]
  readList = runParser (parenthesised listOf)

newtype Parser a = Parser (ReadS a)

runParser :: Parser a -> ReadS a
runParser (Parser p) = p

instance Functor Parser where { fmap f p = p >>= pure . f }
instance Applicative Parser where { pure x = Parser (\s -> [(x, s)]); f <*> p = f >>= (<$> p) }
instance Monad Parser where { Parser p >>= k = Parser (concatMapList (\(x, s) -> runParser (k x) s) . p) }
instance Alternative Parser where { empty = Parser (const []); Parser p <|> Parser q = Parser (\s -> p s ++ q s) }

reads :: Read a => ReadS a
reads = readsPrec 0

readEither :: Read a => String -> Either String a
readEither text = case [x | (x, rest) <- reads text, nullList (dropWhile isSpace rest)] of
  [x] -> Right x
  [] -> Left "Prelude.read: no parse"
  _ -> Left "Prelude.read: ambiguous parse"

read :: Read a => String -> a
read text = either error id (readEither text)

readParen :: Bool -> ReadS a -> ReadS a
readParen needed p = runParser (if needed then expect "(" *> inner <* expect ")" else inner)
  where
    inner = parenthesised (Parser p)

-- | The parser inside any number of parentheses.
parenthesised :: Parser a -> Parser a
parenthesised p = p <|> (expect "(" >> parenthesised p <* expect ")")

expect :: String -> Parser ()
expect [mark] | elemList mark "()[],{}" = Parser $ \s -> case dropWhile isSpace s of
  c : rest | c == mark -> [((), rest)]
  _ -> []
expect wanted = Parser (\s -> [((), rest) | (found, rest) <- lex s, found == wanted])

readField :: Read a => Int -> Parser a
readField context = Parser (readsPrec context)

readAlternatives :: [(Int, Parser a)] -> Int -> ReadS a
readAlternatives choices context = runParser (foldrList add empty choices)
  where
    add (precedence, p) others = Parser (readParen (context > precedence) (runParser p)) <|> others

listOf :: Read a => Parser [a]
listOf = expect "[" >> (end [] <|> items [])
  where
    end done = reverse done <$ expect "]"
    items done = readField 0 >>= \x -> end (x : done) <|> (expect "," >> items (x : done))

lex :: ReadS String
lex text = case dropWhile isSpace text of
  [] -> [("", "")]
  s@(c : rest)
    | c == '\'' -> consumed s charLiteral
    | c == '"' -> consumed s stringLiteral
    | elemList c "()[]{},;`" -> [([c], rest)]
    | isDigit c -> consumed s number
    | isAlpha c || c == '_' -> [span (\x -> isAlphaNum x || elemList x "_'") s]
    | symbolic c -> [span symbolic s]
    | otherwise -> []
  where
    symbolic c = elemList c "!@#$%&*+./<=>?\\^|:-~"

-- | What the parser takes from the text, found by the cell where it stops.
consumed :: String -> Parser a -> [(String, String)]
consumed text (Parser p) = [(upTo rest text, rest) | (_, rest) <- p text]
  where
    upTo !end s@(c : more) | not (sameCell s end) = c : upTo end more
    upTo _ _ = []

foreign import prim "same" sameCell :: a -> a -> Bool

satisfying :: (Char -> Bool) -> Parser Char
satisfying wanted = Parser $ \s -> case s of
  c : rest | wanted c -> [(c, rest)]
  _ -> []

oneOf :: String -> Parser Char
oneOf marks = satisfying (`elemList` marks)

-- | The second parser only if the first fails.
orElse :: Parser a -> Parser a -> Parser a
orElse (Parser p) (Parser q) = Parser (\s -> case p s of { [] -> q s; found -> found })

skipSpaces :: Parser ()
skipSpaces = Parser (\s -> [((), dropWhile isSpace s)])

digitsIn :: Int -> Parser String
digitsIn base = Parser (\s -> [split | split@(_ : _, _) <- [span ((< base) . digitValue) s]])

natural :: Int -> Parser Integer
natural base = foldlStrictList (\n c -> n * toInteger base + toInteger (digitValue c)) 0 <$> digitsIn base

prefixedNatural :: Parser Integer
prefixedNatural = (oneOf "xX" >> natural 16) <|> (oneOf "oO" >> natural 8)

-- | A whole number, or a mantissa and a power of ten.
number :: Parser (Either Integer (Integer, Integer))
number = (oneOf "0" >> Left <$> prefixedNatural) `orElse` do
  whole <- digitsIn 10
  fraction <- (oneOf "." >> digitsIn 10) `orElse` pure ""
  power <- (oneOf "eE" >> Just <$> (sign <*> natural 10)) `orElse` pure Nothing
  let mantissa = integerFromDigits (whole ++ fraction)
  pure $ case (fraction, power) of
    ([], Nothing) -> Left mantissa
    _ -> Right (mantissa, maybe 0 id power - toInteger (lengthList fraction))
  where
    sign = (negate <$ oneOf "-") `orElse` (id <$ oneOf "+") `orElse` pure id

signed :: Num a => Parser a -> Int -> ReadS a
signed p = readAlternatives [(11, skipSpaces >> (p <|> (oneOf "-" >> skipSpaces >> negate <$> p)))]

floating :: Fractional a => Parser a
floating = (either fromInteger scaled <$> number) `orElse` (0 / 0 <$ expect "NaN") `orElse` (1 / 0 <$ expect "Infinity")
  where
    -- Past these powers every mantissa of this length overflows or vanishes.
    scaled (m, e) = fromRational (decimal m (fromInteger (max (-400 - toInteger (bitLength m)) (min 400 e))))

literalChar :: Parser Char
literalChar = satisfying (const True) >>= \c -> if c == '\\' then escape else pure c
  where
    escape = foldrList orElse empty (numeric : control : map named names)
    numeric = (natural 10 <|> prefixedNatural) >>= \n -> if n > 0x10ffff then empty else pure (unsafeChr (fromInteger n))
    control = oneOf "^" >> (\c -> unsafeChr (ord c - 64)) <$> satisfying (\c -> c >= '@' && c <= '_')
    named (name, c) = foldrList (\x rest -> oneOf [x] >> rest) (pure c) name
    names = ("DEL", '\DEL') : zip (map (: []) "abtnvfr\\\"'") "\a\b\t\n\v\f\r\\\"'"
      ++ zip controlNames (map unsafeChr (iterate (+ 1) 0))

charLiteral :: Parser Char
charLiteral = skipSpaces >> oneOf "'" >> (Nothing <$ oneOf "'") `orElse` (Just <$> literalChar) >>= maybe empty (<$ oneOf "'")

stringLiteral :: Parser String
stringLiteral = skipSpaces >> oneOf "\"" >> go []
  where
    go done = (reverse done <$ oneOf "\"") `orElse` ((done <$ gap) `orElse` ((: done) <$> literalChar) >>= go)
    gap = oneOf "\\" >> (oneOf "&" <|> (satisfying isSpace >> skipSpaces >> oneOf "\\"))

instance Read Integer where { readsPrec = signed (number >>= either pure (const empty)) }
instance Read Int where { readsPrec context = runParser (fromInteger <$> readField context) }
instance Read Double where { readsPrec = signed floating }
instance Read Float where { readsPrec = signed floating }
instance Read a => Read [a] where { readsPrec _ = readList }
instance Read () where { readsPrec = tuple (pure ()) }
instance Read Bool where { readsPrec = keywords [("False", False), ("True", True)] }
instance Read Ordering where { readsPrec = keywords [("LT", LT), ("EQ", EQ), ("GT", GT)] }

instance Read Char where
  readsPrec = readAlternatives [(11, charLiteral)]
  readList = runParser (parenthesised (stringLiteral <|> listOf))

instance Read a => Read (Maybe a) where
  readsPrec = readAlternatives [(11, Nothing <$ expect "Nothing"), (10, expect "Just" >> Just <$> readField 11)]

instance (Read a, Read b) => Read (Either a b) where
  readsPrec = readAlternatives
    [(10, expect "Left" >> Left <$> readField 11), (10, expect "Right" >> Right <$> readField 11)]

instance (Integral a, Read a) => Read (Ratio a) where
  readsPrec = readAlternatives [(7, (%) <$> readField 8 <* expect "%" <*> readField 8)]

instance (Read a, Read b) => Read (a, b) where
  readsPrec = tuple ((,) <$> readField 0 <*> nextField)

instance (Read a, Read b, Read c) => Read (a, b, c) where
  readsPrec = tuple ((,,) <$> readField 0 <*> nextField <*> nextField)

instance (Read a, Read b, Read c, Read d) => Read (a, b, c, d) where
  readsPrec = tuple ((,,,) <$> readField 0 <*> nextField <*> nextField <*> nextField)

instance (Read a, Read b, Read c, Read d, Read e) => Read (a, b, c, d, e) where
  readsPrec = tuple ((,,,,) <$> readField 0 <*> nextField <*> nextField <*> nextField <*> nextField)

keywords :: [(String, a)] -> Int -> ReadS a
keywords table = readAlternatives [(11, x <$ expect word) | (word, x) <- table]

tuple :: Parser a -> Int -> ReadS a
tuple fields = readAlternatives [(11, expect "(" *> fields <* expect ")")]

nextField :: Read a => Parser a
nextField = expect "," >> readField 0
