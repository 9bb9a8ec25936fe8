module Data.Char
  ( Char, String, ord, chr, isSpace, isDigit, isAscii, isAsciiUpper, isAsciiLower, isOctDigit
  , isHexDigit, isUpper, isLower, isAlpha, isNumber, isAlphaNum, toUpper, toLower, showLitChar
  , module Data.Char
  ) where

import Freehs.Base (ord)
import Freehs.Char
import Freehs.Enum (chr)
import Freehs.List (isDigit, isSpace)
import Freehs.Read (consumed, literalChar, runParser)
import Freehs.Show (showLitChar)

isLetter, isLatin1, isControl, isPrint, isSeparator, isPunctuation, isSymbol :: Char -> Bool
isLetter c = isAlpha c
isLatin1 c = c <= '\xff'
isControl c = c < ' ' || c >= '\DEL' && c < '\xa0'
isPrint c = not (isControl c || c `elem` "\xad\x2028\x2029\xfeff" || c >= '\xd800' && c < '\xf900')
isSeparator c = isSpace c && c >= ' ' || c `elem` "\x2028\x2029"
isPunctuation c =
  c `elem` "!\"#%&'()*,-./:;?@[\\]_{}\xa1\xa7\xab\xb6\xb7\xbb\xbf\x3001\x3002"
    || c >= '\x2010' && c <= '\x2027' || c >= '\x2030' && c <= '\x2043'
isSymbol c =
  c `elem` "$+<=>^`|~\xa2\xa3\xa4\xa5\xa6\xa8\xa9\xac\xae\xaf\xb0\xb1\xb4\xb8\xd7\xf7"
    || any (\(low, high) -> c >= low && c <= high) blocks
  where
    blocks = [('\x20a0', '\x20bf'), ('\x2190', '\x2307'), ('\x2500', '\x2767'), ('\x1f300', '\x1f6d4')]

digitToInt :: Char -> Int
digitToInt c = if isHexDigit c then digitValue c else error ("Char.digitToInt: not a digit " ++ show c)

intToDigit :: Int -> Char
intToDigit n
  | n < 0 || n > 15 = error ("Char.intToDigit: not a digit " ++ show n)
  | otherwise = chr (if n < 10 then n + 48 else n + 87)

readLitChar :: ReadS Char
readLitChar = runParser literalChar

lexLitChar :: ReadS String
lexLitChar text = consumed text literalChar
