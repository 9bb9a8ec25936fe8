module Numeric
  (showFloat, showEFloat, showFFloat, showGFloat, floatToDigits, Floating (..), module Numeric) where

import Data.Char (intToDigit)
import Freehs.Read
import Freehs.ShowFloat

showIntAtBase :: Integral a => a -> (Int -> Char) -> a -> ShowS
showIntAtBase base digit n rest
  | base <= 1 = error "Numeric.showIntAtBase: applied to unsupported base"
  | n < 0 = error "Numeric.showIntAtBase: applied to negative number"
  | otherwise = case quotRem n base of
      (high, low) -> (if high == 0 then id else showIntAtBase base digit high) (digit (fromIntegral low) : rest)

showInt, showHex, showOct :: Integral a => a -> ShowS
showInt = showIntAtBase 10 intToDigit
showHex = showIntAtBase 16 intToDigit
showOct = showIntAtBase 8 intToDigit

showSigned :: Real a => (a -> ShowS) -> Int -> a -> ShowS
showSigned positive context x = if x < 0 then showParen (context > 6) (showChar '-' . positive (negate x)) else positive x

readDec, readHex, readOct :: Num a => ReadS a
readDec = runParser (fromInteger <$> natural 10)
readHex = runParser (fromInteger <$> natural 16)
readOct = runParser (fromInteger <$> natural 8)

readFloat :: RealFrac a => ReadS a
readFloat = runParser floating

readSigned :: Real a => ReadS a -> ReadS a
readSigned positive = signed (Parser positive) 0
