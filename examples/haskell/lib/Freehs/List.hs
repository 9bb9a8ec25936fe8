{-# LANGUAGE NoImplicitPrelude #-}
-- | The Prelude's functions on lists. Those that 'Foldable' generalises end in @List@.
module Freehs.List where

import Freehs.Base

infixl 9 !!

emptyList :: String -> a
emptyList name = error ("Prelude." ++ name ++ ": empty list")

head, last :: [a] -> a
head (x : _) = x
head [] = emptyList "head"
last [x] = x
last (_ : xs) = last xs
last [] = emptyList "last"

tail, init, reverse, cycle :: [a] -> [a]
tail (_ : xs) = xs
tail [] = emptyList "tail"
init [_] = []
init (x : xs) = x : init xs
init [] = emptyList "init"
reverse xs = reverseOnto xs []
cycle [] = emptyList "cycle"
cycle xs = let loop = xs ++ loop in loop

reverseOnto :: [a] -> [a] -> [a]
reverseOnto [] done = done
reverseOnto (x : xs) done = reverseOnto xs (x : done)

(!!) :: [a] -> Int -> a
list !! index
  | index < 0 = error "Prelude.!!: negative index"
  | otherwise = go list index
  where
    go [] _ = error "Prelude.!!: index too large"
    go (x : xs) n = if n == 0 then x else go xs (n - 1)

nullList :: [a] -> Bool
nullList [] = True
nullList _ = False

lengthList :: [a] -> Int
lengthList list = foldlStrictList (\n _ -> n + 1) 0 list

elemList :: Eq a => a -> [a] -> Bool
elemList _ [] = False
elemList x (y : ys) = x == y || elemList x ys

foldlList, foldlStrictList :: (b -> a -> b) -> b -> [a] -> b
foldlList f start list = go start list
  where
    go z [] = z
    go z (x : xs) = go (f z x) xs
foldlStrictList f start list = go start list
  where
    go !z [] = z
    go !z (x : xs) = go (f z x) xs

foldr1List :: (a -> a -> a) -> [a] -> a
foldr1List _ [x] = x
foldr1List f (x : xs) = f x (foldr1List f xs)
foldr1List _ [] = emptyList "foldr1"

filter, takeWhile, dropWhile :: (a -> Bool) -> [a] -> [a]
filter _ [] = []
filter keep (x : xs) = if keep x then x : filter keep xs else filter keep xs
takeWhile keep (x : xs) | keep x = x : takeWhile keep xs
takeWhile _ _ = []
dropWhile skip (x : xs) | skip x = dropWhile skip xs
dropWhile _ xs = xs

span, break :: (a -> Bool) -> [a] -> ([a], [a])
span keep (x : xs) | keep x = let (kept, rest) = span keep xs in (x : kept, rest)
span _ xs = ([], xs)
break stop xs = span (not . stop) xs

take, drop :: Int -> [a] -> [a]
take n _ | n <= 0 = []
take _ [] = []
take n (x : xs) = x : take (n - 1) xs
drop n xs | n <= 0 = xs
drop _ [] = []
drop n (_ : xs) = drop (n - 1) xs

splitAt :: Int -> [a] -> ([a], [a])
splitAt n xs | n <= 0 = ([], xs)
splitAt _ [] = ([], [])
splitAt n (x : xs) = let (front, back) = splitAt (n - 1) xs in (x : front, back)

scanl :: (b -> a -> b) -> b -> [a] -> [b]
scanl f z list = z : case list of
  [] -> []
  x : xs -> scanl f (f z x) xs

scanr :: (a -> b -> b) -> b -> [a] -> [b]
scanr _ z [] = [z]
scanr f z (x : xs) = let rest = scanr f z xs in f x (head rest) : rest

scanl1, scanr1 :: (a -> a -> a) -> [a] -> [a]
scanl1 _ [] = []
scanl1 f (x : xs) = scanl f x xs
scanr1 _ [] = []
scanr1 _ [x] = [x]
scanr1 f (x : xs) = let rest = scanr1 f xs in f x (head rest) : rest

iterate :: (a -> a) -> a -> [a]
iterate f x = x : iterate f (f x)

repeat :: a -> [a]
repeat x = let xs = x : xs in xs

replicate :: Int -> a -> [a]
replicate n x = if n <= 0 then [] else x : replicate (n - 1) x

lookup :: Eq a => a -> [(a, b)] -> Maybe b
lookup _ [] = Nothing
lookup key ((k, v) : rest) = if key == k then Just v else lookup key rest

zip :: [a] -> [b] -> [(a, b)]
zip (x : xs) (y : ys) = (x, y) : zip xs ys
zip _ _ = []

zip3 :: [a] -> [b] -> [c] -> [(a, b, c)]
zip3 = zipWith3 (,,)

zipWith :: (a -> b -> c) -> [a] -> [b] -> [c]
zipWith f (x : xs) (y : ys) = f x y : zipWith f xs ys
zipWith _ _ _ = []

zipWith3 :: (a -> b -> c -> d) -> [a] -> [b] -> [c] -> [d]
zipWith3 f (x : xs) (y : ys) (z : zs) = f x y z : zipWith3 f xs ys zs
zipWith3 _ _ _ _ = []

unzip :: [(a, b)] -> ([a], [b])
unzip [] = ([], [])
unzip ((x, y) : rest) = let (xs, ys) = unzip rest in (x : xs, y : ys)

unzip3 :: [(a, b, c)] -> ([a], [b], [c])
unzip3 [] = ([], [], [])
unzip3 ((x, y, z) : rest) = let (xs, ys, zs) = unzip3 rest in (x : xs, y : ys, z : zs)

lines, words :: String -> [String]
lines [] = []
lines text = let (line, rest) = break (== '\n') text in line : lines (drop 1 rest)
words text = case dropWhile isSpace text of
  [] -> []
  start -> let (word, rest) = break isSpace start in word : words rest

unlines, unwords :: [String] -> String
unlines [] = []
unlines (line : rest) = line ++ '\n' : unlines rest
unwords [] = []
unwords (word : rest) = word ++ concatMapList (' ' :) rest

isSpace, isDigit :: Char -> Bool
isSpace c
  | c <= ' ' = c == ' ' || c >= '\t' && c <= '\r'
  | c < '\xa0' = False
  | otherwise = c >= '\x2000' && c <= '\x200a' || elemList c "\xa0\x1680\x202f\x205f\x3000"
isDigit c = c >= '0' && c <= '9'
