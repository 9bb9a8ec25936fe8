{-# LANGUAGE NoImplicitPrelude #-}
-- | Enumerations.
module Freehs.Enum where

import Freehs.Base
import Freehs.List
import Freehs.Show

class Enum a where
  succ, pred :: a -> a
  toEnum :: Int -> a
  fromEnum :: a -> Int
  enumFrom :: a -> [a]
  enumFromThen, enumFromTo :: a -> a -> [a]
  enumFromThenTo :: a -> a -> a -> [a]
  succ x = toEnum (fromEnum x + 1)
  pred x = toEnum (fromEnum x - 1)
  enumFrom x = map toEnum (enumFrom (fromEnum x))
  enumFromThen x y = map toEnum (enumFromThen (fromEnum x) (fromEnum y))
  enumFromTo x z = map toEnum (enumFromTo (fromEnum x) (fromEnum z))
  enumFromThenTo x y z = map toEnum (enumFromThenTo (fromEnum x) (fromEnum y) (fromEnum z))

-- | Never steps past the limit, where a bounded type would wrap.
countUp :: (Ord a, Num a) => a -> a -> [a]
countUp first limit = if first > limit then [] else go first
  where
    go !n = if n == limit then [n] else n : go (n + 1)

countBy :: (Ord a, Num a) => a -> a -> a -> [a]
countBy first second limit
  | past limit first = []
  | past limit second = [first]
  | otherwise = first : go second
  where
    step = second - first
    past end n = if second >= first then n > end else n < end
    go !n = n : if past (limit - step) n then [] else go (n + step)

instance Enum Int where
  succ n
    | n == maxBound = error "Prelude.Enum.succ{Int}: tried to take `succ' of maxBound"
    | otherwise = n + 1
  pred n
    | n == minBound = error "Prelude.Enum.pred{Int}: tried to take `pred' of minBound"
    | otherwise = n - 1
  toEnum n = n
  fromEnum n = n
  enumFrom n = countUp n maxBound
  enumFromThen x y = countBy x y (if y >= x then maxBound else minBound)
  enumFromTo = countUp
  enumFromThenTo = countBy

instance Enum Integer where
  succ n = n + 1
  pred n = n - 1
  toEnum = intToInteger
  fromEnum = integerToInt
  enumFrom !n = n : enumFrom (n + 1)
  enumFromThen x y = go x
    where
      step = y - x
      go !n = n : go (n + step)
  enumFromTo = countUp
  enumFromThenTo = countBy

chr :: Int -> Char
chr n
  | n >= 0 && n <= 0x10ffff = unsafeChr n
  | otherwise = error ("Prelude.chr: bad argument: " ++ showsPrec 9 n "")

instance Enum Char where
  succ c = basicEnum "Char.succ" 0x10ffff (ord c + 1)
  pred c = basicEnum "Char.pred" 0x10ffff (ord c - 1)
  toEnum = chr
  fromEnum = ord
  enumFrom = boundedEnumFrom 0x10ffff
  enumFromThen = boundedEnumFromThen 0x10ffff
  enumFromTo x z = unsafeCoerce (countUp (ord x) (ord z))

instance Enum () where
  toEnum = basicEnum "().toEnum" 0
  fromEnum = constructorTag
  enumFrom = boundedEnumFrom 0
  enumFromThen = boundedEnumFromThen 0

instance Enum Bool where
  succ b = basicEnum "Bool.succ" 1 (fromEnum b + 1)
  pred b = basicEnum "Bool.pred" 1 (fromEnum b - 1)
  toEnum = basicEnum "Bool.toEnum" 1
  fromEnum = constructorTag
  enumFrom = boundedEnumFrom 1
  enumFromThen = boundedEnumFromThen 1

instance Enum Ordering where
  succ o = basicEnum "Ordering.succ" 2 (fromEnum o + 1)
  pred o = basicEnum "Ordering.pred" 2 (fromEnum o - 1)
  toEnum = basicEnum "Ordering.toEnum" 2
  fromEnum = constructorTag
  enumFrom = boundedEnumFrom 2
  enumFromThen = boundedEnumFromThen 2

checkedTag :: Int -> Int -> String -> a
checkedTag lastTag tag complaint =
  if tag >= 0 && tag <= lastTag then fromConstructorTag tag else error complaint

basicEnum :: String -> Int -> Int -> a
basicEnum name lastTag tag = checkedTag lastTag tag ("Prelude.Enum." ++ name ++ ": bad argument")

derivedToEnum :: String -> Int -> Int -> a
derivedToEnum name lastTag tag = checkedTag lastTag tag $
  "toEnum{" ++ name ++ "}: tag (" ++ shows tag ") is outside of enumeration's range (0," ++ shows lastTag ")"

derivedSucc, derivedPred :: String -> Int -> a -> a
derivedSucc name lastTag x = checkedTag lastTag (constructorTag x + 1) $
  "succ{" ++ name ++ "}: tried to take `succ' of last tag in enumeration"
derivedPred name lastTag x = checkedTag lastTag (constructorTag x - 1) $
  "pred{" ++ name ++ "}: tried to take `pred' of first tag in enumeration"

boundedEnumFrom :: Int -> a -> [a]
boundedEnumFrom lastTag x = unsafeCoerce (countUp (constructorTag x) lastTag)

boundedEnumFromThen :: Int -> a -> a -> [a]
boundedEnumFromThen lastTag x y = unsafeCoerce (countBy first second limit)
  where
    first = constructorTag x
    second = constructorTag y
    limit = if second >= first then lastTag else 0

-- | Fractional ranges run to half a step past their limit.
fractionalRange :: Ord a => Bool -> a -> [a] -> [a]
fractionalRange rising limit = takeWhile (if rising then (<= limit) else (>= limit))

-- | Multiplying, unlike adding again and again, does not gather rounding errors.
stepsFrom :: Num a => a -> a -> [a]
stepsFrom first step = go 0
  where
    go !k = let !x = first + k * step in x : go (k + 1)
