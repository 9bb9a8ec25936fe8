{-# LANGUAGE NoImplicitPrelude #-}
-- | Integers of a fixed width, each held in an 'Int' and narrowed after every operation.
module Freehs.Sized where

import Freehs.Base
import Freehs.Enum
import Freehs.Ix
import Freehs.Read
import Freehs.Real
import Freehs.Show

newtype Sized w = Sized Int

-- | The methods never look at their argument.
class Width w where
  width :: Sized w -> Int
  hasSign :: Sized w -> Bool
  sizedName :: Sized w -> String

data Unsigned
data Unsigned8
data Unsigned16
data Unsigned32
data Unsigned64
data Signed8
data Signed16
data Signed32
data Signed64

type Word = Sized Unsigned
type Word8 = Sized Unsigned8
type Word16 = Sized Unsigned16
type Word32 = Sized Unsigned32
type Word64 = Sized Unsigned64
type Int8 = Sized Signed8
type Int16 = Sized Signed16
type Int32 = Sized Signed32
type Int64 = Sized Signed64

instance Width Unsigned where { width _ = 64; hasSign _ = False; sizedName _ = "Word" }
instance Width Unsigned8 where { width _ = 8; hasSign _ = False; sizedName _ = "Word8" }
instance Width Unsigned16 where { width _ = 16; hasSign _ = False; sizedName _ = "Word16" }
instance Width Unsigned32 where { width _ = 32; hasSign _ = False; sizedName _ = "Word32" }
instance Width Unsigned64 where { width _ = 64; hasSign _ = False; sizedName _ = "Word64" }
instance Width Signed8 where { width _ = 8; hasSign _ = True; sizedName _ = "Int8" }
instance Width Signed16 where { width _ = 16; hasSign _ = True; sizedName _ = "Int16" }
instance Width Signed32 where { width _ = 32; hasSign _ = True; sizedName _ = "Int32" }
instance Width Signed64 where { width _ = 64; hasSign _ = True; sizedName _ = "Int64" }

-- | Narrows to the type of the first argument.
narrowAs :: Width w => Sized w -> Int -> Sized w
narrowAs like n
  | width like == 64 = Sized n
  | hasSign like = Sized (shiftRightInt (shiftLeftInt n (64 - width like)) (64 - width like))
  | otherwise = Sized (andInt n (shiftLeftInt 1 (width like) - 1))

sized :: Width w => Int -> Sized w
sized n = narrowAs (Sized 0) n

-- | Whether a negative 'Int' stands for a large number.
wraps :: Width w => Sized w -> Bool
wraps x = width x == 64 && not (hasSign x)

orderKey :: Width w => Sized w -> Int
orderKey x@(Sized n) = if wraps x then xorInt n minBound else n

instance Eq (Sized w) where { Sized a == Sized b = a == b }

instance Width w => Ord (Sized w) where
  compare x y = compare (orderKey x) (orderKey y)
  x < y = lessSized x y
  x > y = lessSized y x
  x <= y = not (lessSized y x)
  x >= y = not (lessSized x y)

-- | Flipping the top bit, as 'orderKey' does, would put small numbers on the heap.
lessSized :: Width w => Sized w -> Sized w -> Bool
lessSized x@(Sized a) (Sized b) = if wraps x && xorInt a b < 0 then b < 0 else a < b

instance Width w => Bounded (Sized w) where
  minBound = lowest (Sized 0)
  maxBound = minBound - 1

lowest :: Width w => Sized w -> Sized w
lowest like = if hasSign like then sized (shiftLeftInt 1 (width like - 1)) else Sized 0

instance Width w => Num (Sized w) where
  Sized a + Sized b = sized (a + b)
  Sized a - Sized b = sized (a - b)
  Sized a * Sized b = sized (a * b)
  abs x = if x < 0 then negate x else x
  signum x = Sized (constructorTag (compare x 0) - 1)
  fromInteger n = sized (fromInteger n)

instance Width w => Real (Sized w) where { toRational x = toRational (toInteger x) }

instance Width w => Integral (Sized w) where
  quot x y = fromInteger (toInteger x `quot` toInteger y)
  rem x y = fromInteger (toInteger x `rem` toInteger y)
  div x y = fromInteger (toInteger x `div` toInteger y)
  mod x y = fromInteger (toInteger x `mod` toInteger y)
  quotRem x y = strictPair (quot x y) (rem x y)
  divMod x y = strictPair (div x y) (mod x y)
  toInteger x@(Sized n) = if wraps x && n < 0 then toInteger n + 0x10000000000000000 else toInteger n

instance Width w => Enum (Sized w) where
  succ x = if x == maxBound then enumError "succ" x "tried to take `succ' of maxBound" else x + 1
  pred x = if x == minBound then enumError "pred" x "tried to take `pred' of minBound" else x - 1
  toEnum n = checked (sized n)
    where
      checked x
        | toInteger x == toInteger n = x
        | otherwise = enumError "toEnum" x $
            "tag (" ++ shows n ") is outside of bounds " ++ show (minBound `asTypeOf` x, maxBound `asTypeOf` x)
  fromEnum x@(Sized n)
    | wraps x && n < 0 = enumError "fromEnum" x ("value (" ++ shows x ") is outside of Int's bounds " ++ show (minBound :: Int, maxBound :: Int))
    | otherwise = n
  enumFrom x = countUp x maxBound
  enumFromThen x y = countBy x y (if y >= x then maxBound else minBound)
  enumFromTo = countUp
  enumFromThenTo = countBy

enumError :: Width w => String -> Sized w -> String -> a
enumError method x reason = error ("Enum." ++ method ++ "{" ++ sizedName x ++ "}: " ++ reason)

instance Width w => Show (Sized w) where { showsPrec context x = showsPrec context (toInteger x) }
instance Width w => Read (Sized w) where { readsPrec context = runParser (fromInteger <$> readField context) }

instance Width w => Ix (Sized w) where
  range (low, high) = countUp low high
  index (low, high) i = index (toInteger low, toInteger high) (toInteger i)
  inRange (low, high) i = low <= i && i <= high
