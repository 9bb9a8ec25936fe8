{-# LANGUAGE NoImplicitPrelude #-}
-- | Floating-point numbers as text.
module Freehs.ShowFloat (floatToDigits, showFloat, showEFloat, showFFloat, showGFloat) where

import Freehs.Base
import Freehs.Float
import Freehs.List
import Freehs.Real
import Freehs.Show

instance Show Double where { showsPrec = showsFloat }
instance Show Float where { showsPrec = showsFloat }

showsFloat :: RealFloat a => Int -> a -> ShowS
showsFloat context x = showParen (context > 6 && (x < 0 || isNegativeZero x)) (showFloat x)

-- | The fewest digits that identify the number, and @e@ such that it is @0.digits * base ^ e@.
-- The method is Burger and Dybvig's: the number is @r / s@, and the midpoints to its neighbours
-- lie @up / s@ above and @down / s@ below.
floatToDigits :: RealFloat a => Integer -> a -> ([Int], Int)
floatToDigits base x
  | x == 0 = ([0], 0)
  | otherwise = place (4 * m * grow) (4 * 2 ^ max 0 (negate e)) (2 * grow) (gap * grow) 0
  where
    (m0, e0) = decodeFloat x
    least = fst (floatRange x) - floatDigits x
    e = max least e0
    m = m0 `quot` 2 ^ (e - e0)
    grow = 2 ^ max 0 e :: Integer
    gap = if e > least && m == 2 ^ (floatDigits x - 1) then 1 else 2
    place :: Integer -> Integer -> Integer -> Integer -> Int -> ([Int], Int)
    place r s up down k
      | r + up > s = place r (s * base) up down (k + 1)
      | (r + up) * base <= s = place (r * base) s (up * base) (down * base) (k - 1)
      | otherwise = (digits r s (up * base) (down * base), k)
    digits :: Integer -> Integer -> Integer -> Integer -> [Int]
    digits r s up down
      | low && (not high || 2 * rest < s) = [fromInteger digit]
      | high = [fromInteger digit + 1]
      | otherwise = fromInteger digit : digits rest s (up * base) (down * base)
      where
        (digit, rest) = quotRem (r * base) s
        low = rest < down
        high = rest + up > s

showFloat :: RealFloat a => a -> ShowS
showFloat x = showGFloat Nothing x

showEFloat, showFFloat, showGFloat :: RealFloat a => Maybe Int -> a -> ShowS
showEFloat places x = formatted (scientific places) x
showFFloat places x = formatted (positional places) x
showGFloat places x = formatted choose x
  where
    choose ds e = if e < 0 || e > 7 then scientific places ds e else positional places ds e

formatted :: RealFloat a => ([Int] -> Int -> String) -> a -> ShowS
formatted layout x rest
  | isNaN x = "NaN" ++ rest
  | x < 0 || isNegativeZero x = '-' : formatted layout (negate x) rest
  | isInfinite x = "Infinity" ++ rest
  | otherwise = uncurry layout (floatToDigits 10 x) ++ rest

scientific, positional :: Maybe Int -> [Int] -> Int -> String
scientific places ds e = pointed places (take 1 kept) (drop 1 kept) ++ 'e' : show power
  where
    count = maybe (lengthList ds) (\n -> max 0 n + 1) places
    rounded = roundDigits count ds
    kept = take count rounded
    power = if ds == [0] then 0 else e - 1 + lengthList rounded - count
positional places ds e = uncurry (pointed places) (splitAt (lengthList rounded - after) rounded)
  where
    after = max 0 (maybe (lengthList ds - e) id places)
    rounded = roundDigits (max 0 e + after) (replicate (negate e) 0 ++ ds)

pointed :: Maybe Int -> [Int] -> [Int] -> String
pointed places whole fraction
  | maybe False (<= 0) places = text whole
  | otherwise = text whole ++ '.' : text fraction
  where
    text ds = if nullList ds then "0" else map (\d -> unsafeChr (48 + d)) ds

-- | The first so many digits, rounded half to even, and one more in front if they overflow.
roundDigits :: Int -> [Int] -> [Int]
roundDigits count ds = reverse (if up then carry kept else kept)
  where
    kept = reverse (take count (ds ++ repeat 0))
    up = case drop count ds of
      [] -> False
      next : more -> next > 5 || next == 5 && (not (nullList (filter (> 0) more)) || odd (head (kept ++ [0])))
    carry :: [Int] -> [Int]
    carry [] = [1]
    carry (d : more) = if d == 9 then 0 : carry more else d + 1 : more
