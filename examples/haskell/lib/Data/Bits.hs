module Data.Bits (Bits (..), FiniteBits (..)) where

import Data.Maybe (fromMaybe)
import Freehs.Base
import Freehs.Sized

infixl 8 `shift`, `shiftL`, `shiftR`, `unsafeShiftL`, `unsafeShiftR`, `rotate`, `rotateL`, `rotateR`
infixl 7 .&.
infixl 6 `xor`
infixl 5 .|.

class Eq a => Bits a where
  (.&.), (.|.), xor :: a -> a -> a
  complement :: a -> a
  shift, shiftL, shiftR, unsafeShiftL, unsafeShiftR, rotate, rotateL, rotateR :: a -> Int -> a
  setBit, clearBit, complementBit :: a -> Int -> a
  zeroBits :: a
  bit :: Int -> a
  testBit :: a -> Int -> Bool
  bitSizeMaybe :: a -> Maybe Int
  bitSize, popCount :: a -> Int
  isSigned :: a -> Bool
  shift x n = if n >= 0 then shiftL x n else shiftR x (negate n)
  shiftL x n = shift x n
  shiftR x n = shift x (negate n)
  unsafeShiftL = shiftL
  unsafeShiftR = shiftR
  rotate x n = if n >= 0 then rotateL x n else rotateR x (negate n)
  rotateL x n = rotate x n
  rotateR x n = rotate x (negate n)
  setBit x n = x .|. bit n
  clearBit x n = x .&. complement (bit n)
  complementBit x n = x `xor` bit n
  zeroBits = clearBit (bit 0) 0
  testBit x n = x .&. bit n /= zeroBits
  bitSize x = fromMaybe (error "bitSize is undefined") (bitSizeMaybe x)

class Bits a => FiniteBits a where
  finiteBitSize, countLeadingZeros, countTrailingZeros :: a -> Int
  countLeadingZeros x = length (takeWhile (not . testBit x) [finiteBitSize x - 1, finiteBitSize x - 2 .. 0])
  countTrailingZeros x = length (takeWhile (not . testBit x) [0 .. finiteBitSize x - 1])

-- | The lowest so many bits of a number.
lowBits :: Int -> Int -> Int
lowBits count n = n .&. (shiftL 1 count - 1)

rotateWithin :: Int -> Int -> Int -> Int
rotateWithin size n by = shiftL n k .|. lowBits k (shiftR n (size - k))
  where
    k = by `mod` size

instance Bits Int where
  (.&.) = andInt
  (.|.) = orInt
  xor = xorInt
  complement n = -1 - n
  shiftL = shiftLeftInt
  shiftR = shiftRightInt
  rotate = rotateWithin 64
  bit = shiftL 1
  bitSizeMaybe _ = Just 64
  isSigned _ = True
  popCount n = if n == 0 then 0 else 1 + popCount (n .&. (n - 1))

instance FiniteBits Int where { finiteBitSize _ = 64 }

instance Width w => Bits (Sized w) where
  Sized a .&. Sized b = Sized (a .&. b)
  Sized a .|. Sized b = Sized (a .|. b)
  xor (Sized a) (Sized b) = Sized (xor a b)
  complement (Sized a) = sized (complement a)
  shiftL (Sized a) n = sized (shiftL a n)
  shiftR x@(Sized a) n = Sized (if wraps x && a < 0 then lowBits (max 0 (64 - n)) (shiftR a n) else shiftR a n)
  rotate x@(Sized a) n = sized (rotateWithin (width x) a n)
  bit n = sized (bit n)
  bitSizeMaybe x = Just (width x)
  isSigned = hasSign
  popCount x@(Sized a) = popCount (lowBits (width x) a)

instance Width w => FiniteBits (Sized w) where { finiteBitSize = width }

-- | Applies an operation on 'Int' to sixty bits at a time.
bitwise :: (Int -> Int -> Int) -> Integer -> Integer -> Integer
bitwise f x y
  | fits x && fits y = lowest x y
  | otherwise = case (divMod x unit, divMod y unit) of
      ((a, b), (c, d)) -> bitwise f a c * unit + lowest b d
  where
    unit = 0x1000000000000000 :: Integer
    fits n = n < unit && n > negate unit
    lowest a b = toInteger (f (fromInteger a) (fromInteger b))

instance Bits Integer where
  (.&.) = bitwise (.&.)
  (.|.) = bitwise (.|.)
  xor = bitwise xor
  complement n = -1 - n
  shiftL n by = n * bit by
  shiftR n by = n `div` bit by
  rotate = shift
  bit n = if n < 63 then toInteger (shiftLeftInt 1 n) else 2 ^ n
  bitSizeMaybe _ = Nothing
  isSigned _ = True
  popCount n
    | n <= 0 = if n == 0 then 0 else negate (popCount (negate n))
    | otherwise = popCount (integerToInt n) + popCount (n `shiftR` 64)
