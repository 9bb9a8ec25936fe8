module Data.List
  ( module Data.List, map, (++), filter, head, last, tail, init, (!!), reverse, and, or, any, all
  , concat, concatMap, scanl, scanl1, scanr, scanr1, iterate, repeat, replicate, cycle, take, drop
  , splitAt, takeWhile, dropWhile, span, break, elem, notElem, lookup, zip, zip3, zipWith, zipWith3
  , unzip, unzip3, lines, words, unlines, unwords, foldr, foldl, foldl', foldr1, foldl1, null, length
  , maximum, minimum, sum, product, find, maximumBy, minimumBy, mapAccumL, mapAccumR
  ) where

import Data.Foldable
import Data.Maybe
import Data.Traversable
import Freehs.Foldable (reduceList)

infix 5 \\

uncons :: [a] -> Maybe (a, [a])
uncons [] = Nothing
uncons (x : xs) = Just (x, xs)

singleton :: a -> [a]
singleton x = [x]

intersperse :: a -> [a] -> [a]
intersperse _ [] = []
intersperse gap (x : xs) = x : foldr (\y rest -> gap : y : rest) [] xs

intercalate :: [a] -> [[a]] -> [a]
intercalate gap parts = concat (intersperse gap parts)

transpose :: [[a]] -> [[a]]
transpose rows = case filter (not . null) rows of
  [] -> []
  left -> map head left : transpose (map tail left)

subsequences, permutations, inits, tails :: [a] -> [[a]]
subsequences list = [] : go list
  where
    go [] = []
    go (x : xs) = [x] : concatMap (\ys -> [ys, x : ys]) (go xs)
-- Each element in turn goes before each one of every arrangement of those that precede it.
permutations list = list : go [] list
  where
    go _ [] = []
    go seen (x : later) =
      [ front ++ x : back ++ later
      | arranged <- permutations seen, (front, back@(_ : _)) <- zip (inits arranged) (tails arranged)
      ] ++ go (x : seen) later
inits list = [] : zipWith (\n _ -> take n list) [1 ..] list
tails list = list : if null list then [] else tails (tail list)

foldl1' :: (a -> a -> a) -> [a] -> a
foldl1' f xs = reduceList "foldl1'" (foldl' f) xs

scanl' :: (b -> a -> b) -> b -> [a] -> [b]
scanl' f !z list = z : maybe [] (\(x, xs) -> scanl' f (f z x) xs) (uncons list)

iterate' :: (a -> a) -> a -> [a]
iterate' f x = let !next = f x in x : iterate' f next

unfoldr :: (b -> Maybe (a, b)) -> b -> [a]
unfoldr step seed = case step seed of
  Nothing -> []
  Just (x, next) -> x : unfoldr step next

dropWhileEnd :: (a -> Bool) -> [a] -> [a]
dropWhileEnd skip xs = foldr (\x rest -> if skip x && null rest then [] else x : rest) [] xs

stripPrefix :: Eq a => [a] -> [a] -> Maybe [a]
stripPrefix [] ys = Just ys
stripPrefix (x : xs) (y : ys) | x == y = stripPrefix xs ys
stripPrefix _ _ = Nothing

isPrefixOf, isSuffixOf, isInfixOf, isSubsequenceOf :: Eq a => [a] -> [a] -> Bool
isPrefixOf xs ys = isJust (stripPrefix xs ys)
isSuffixOf xs ys = reverse xs `isPrefixOf` reverse ys
isInfixOf xs ys = any (isPrefixOf xs) (tails ys)
isSubsequenceOf [] _ = True
isSubsequenceOf _ [] = False
isSubsequenceOf wanted@(x : xs) (y : ys) = isSubsequenceOf (if x == y then xs else wanted) ys

group :: Eq a => [a] -> [[a]]
group xs = groupBy (==) xs

groupBy :: (a -> a -> Bool) -> [a] -> [[a]]
groupBy _ [] = []
groupBy alike (x : xs) = let (same, rest) = span (alike x) xs in (x : same) : groupBy alike rest

partition :: (a -> Bool) -> [a] -> ([a], [a])
partition _ [] = ([], [])
partition keep (x : xs) = let (yes, no) = partition keep xs in if keep x then (x : yes, no) else (yes, x : no)

elemIndex :: Eq a => a -> [a] -> Maybe Int
elemIndex x xs = findIndex (x ==) xs

elemIndices :: Eq a => a -> [a] -> [Int]
elemIndices x xs = findIndices (x ==) xs

findIndex :: (a -> Bool) -> [a] -> Maybe Int
findIndex wanted xs = listToMaybe (findIndices wanted xs)

findIndices :: (a -> Bool) -> [a] -> [Int]
findIndices wanted list = go 0 list
  where
    go _ [] = []
    go !i (x : xs) = if wanted x then i : go (i + 1) xs else go (i + 1) xs

zip4 :: [a] -> [b] -> [c] -> [d] -> [(a, b, c, d)]
zip4 = zipWith4 (,,,)

zipWith4 :: (a -> b -> c -> d -> e) -> [a] -> [b] -> [c] -> [d] -> [e]
zipWith4 f as bs cs = zipWith ($) (zipWith3 f as bs cs)

zip5 :: [a] -> [b] -> [c] -> [d] -> [e] -> [(a, b, c, d, e)]
zip5 = zipWith5 (,,,,)

zipWith5 :: (a -> b -> c -> d -> e -> f) -> [a] -> [b] -> [c] -> [d] -> [e] -> [f]
zipWith5 f as bs cs = zipWith3 ($) (zipWith3 f as bs cs)

unzip4 :: [(a, b, c, d)] -> ([a], [b], [c], [d])
unzip4 = foldr (\(a, b, c, d) ~(as, bs, cs, ds) -> (a : as, b : bs, c : cs, d : ds)) ([], [], [], [])

nub :: Eq a => [a] -> [a]
nub xs = nubBy (==) xs

nubBy :: (a -> a -> Bool) -> [a] -> [a]
nubBy alike list = go [] list
  where
    go _ [] = []
    go seen (x : xs) = if any (`alike` x) seen then go seen xs else x : go (x : seen) xs

delete :: Eq a => a -> [a] -> [a]
delete x xs = deleteBy (==) x xs

deleteBy :: (a -> a -> Bool) -> a -> [a] -> [a]
deleteBy _ _ [] = []
deleteBy alike x (y : ys) = if alike x y then ys else y : deleteBy alike x ys

(\\), union, intersect :: Eq a => [a] -> [a] -> [a]
xs \\ ys = deleteFirstsBy (==) xs ys
union xs ys = unionBy (==) xs ys
intersect xs ys = intersectBy (==) xs ys

deleteFirstsBy, unionBy, intersectBy :: (a -> a -> Bool) -> [a] -> [a] -> [a]
deleteFirstsBy alike xs ys = foldl (flip (deleteBy alike)) xs ys
unionBy alike xs ys = xs ++ deleteFirstsBy alike (nubBy alike ys) xs
intersectBy alike xs ys = filter (\x -> any (alike x) ys) xs

insert :: Ord a => a -> [a] -> [a]
insert x xs = insertBy compare x xs

insertBy :: (a -> a -> Ordering) -> a -> [a] -> [a]
insertBy order x (y : ys) | order x y == GT = y : insertBy order x ys
insertBy _ x ys = x : ys

sort :: Ord a => [a] -> [a]
sort xs = sortBy compare xs

sortOn :: Ord b => (a -> b) -> [a] -> [a]
sortOn key xs = map snd (sortBy (\x y -> compare (fst x) (fst y)) [(k, x) | x <- xs, let !k = key x])

-- | A stable, lazy merge of the runs that are already in order or in reverse.
sortBy :: (a -> a -> Ordering) -> [a] -> [a]
sortBy order list = rounds (runs list)
  where
    after x y = case order x y of { GT -> True; _ -> False }
    runs (x : y : rest) = run (after x y) y [x] rest
    runs short = [short]
    run falling x done (y : rest) | after x y == falling = run falling y (x : done) rest
    run falling x done rest = (if falling then x : done else reverse (x : done)) : runs rest
    rounds [sorted] = sorted
    rounds parts = rounds (pairs parts)
    pairs (xs : ys : rest) = merge xs ys : pairs rest
    pairs short = short
    merge left@(x : xs) right@(y : ys) = if after x y then y : merge left ys else x : merge xs right
    merge [] right = right
    merge left _ = left

genericLength :: Num n => [a] -> n
genericLength xs = foldr (\_ n -> 1 + n) 0 xs

genericTake, genericDrop :: Integral n => n -> [a] -> [a]
genericTake n xs = zipWith (\_ x -> x) [1 .. toInteger n] xs
genericDrop n xs = if n <= 0 || null xs then xs else genericDrop (n - 1) (tail xs)

genericSplitAt :: Integral n => n -> [a] -> ([a], [a])
genericSplitAt n xs = (genericTake n xs, genericDrop n xs)

genericIndex :: Integral n => [a] -> n -> a
genericIndex xs n = xs !! fromIntegral n

genericReplicate :: Integral n => n -> a -> [a]
genericReplicate n x = genericTake n (repeat x)
