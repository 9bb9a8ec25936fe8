{-# LANGUAGE NoImplicitPrelude #-}
-- | Classes of characters. Those past ASCII are looked up by the embedder.
module Freehs.Char where

import Freehs.Base
import Freehs.List

foreign import ccall "char.isLetter" unicodeLetter :: Char -> Bool
foreign import ccall "char.isNumber" unicodeNumber :: Char -> Bool
foreign import ccall "char.isUpper" unicodeUpper :: Char -> Bool
foreign import ccall "char.isLower" unicodeLower :: Char -> Bool
foreign import ccall "char.toUpper" unicodeToUpper :: Char -> Char
foreign import ccall "char.toLower" unicodeToLower :: Char -> Char

isAscii, isAsciiUpper, isAsciiLower, isOctDigit, isHexDigit :: Char -> Bool
isAscii c = c < '\x80'
isAsciiUpper c = c >= 'A' && c <= 'Z'
isAsciiLower c = c >= 'a' && c <= 'z'
isOctDigit c = c >= '0' && c <= '7'
isHexDigit c = digitValue c < 16

isUpper, isLower, isAlpha, isNumber, isAlphaNum :: Char -> Bool
isUpper c = if isAscii c then isAsciiUpper c else unicodeUpper c
isLower c = if isAscii c then isAsciiLower c else unicodeLower c
isAlpha c = if isAscii c then isAsciiLower c || isAsciiUpper c else unicodeLetter c
isNumber c = if isAscii c then isDigit c else unicodeNumber c
isAlphaNum c = isAlpha c || isNumber c

toUpper, toLower :: Char -> Char
toUpper c
  | isAsciiLower c = unsafeChr (ord c - 32)
  | otherwise = if isAscii c then c else unicodeToUpper c
toLower c
  | isAsciiUpper c = unsafeChr (ord c + 32)
  | otherwise = if isAscii c then c else unicodeToLower c

-- | A hexadecimal digit's value, or else 16.
digitValue :: Char -> Int
digitValue c
  | isDigit c = ord c - 48
  | c >= 'a' && c <= 'f' = ord c - 87
  | c >= 'A' && c <= 'F' = ord c - 55
  | otherwise = 16
