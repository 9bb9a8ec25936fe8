module Data.Map
  ( Map, size, union, assocs, splitLookup, minViewWithKey, maxViewWithKey, foldrWithKey
  , foldlWithKey, mapWithKey, traverseWithKey, module Data.Map
  ) where

import qualified Data.Foldable as F
import Data.Maybe (fromMaybe, isJust, listToMaybe)
import Freehs.Tree
import Prelude hiding (filter, foldl, foldr, lookup, map, null)

infixl 9 !, !?, \\

empty :: Map k a
empty = Leaf

singleton :: k -> a -> Map k a
singleton k x = Node 1 k x Leaf Leaf

null :: Map k a -> Bool
null m = size m == 0

lookup :: Ord k => k -> Map k a -> Maybe a
lookup !_ Leaf = Nothing
lookup key (Node _ k x l r) = case compare key k of
  LT -> lookup key l
  GT -> lookup key r
  EQ -> Just x

member, notMember :: Ord k => k -> Map k a -> Bool
member k m = isJust (lookup k m)
notMember k m = not (member k m)

findWithDefault :: Ord k => a -> k -> Map k a -> a
findWithDefault absent k m = fromMaybe absent (lookup k m)

(!) :: Ord k => Map k a -> k -> a
m ! k = findWithDefault (error "Map.!: given key is not an element in the map") k m

(!?) :: Ord k => Map k a -> k -> Maybe a
m !? k = lookup k m

lookupLT, lookupGT, lookupLE, lookupGE :: Ord k => k -> Map k a -> Maybe (k, a)
lookupLT k m = lookupMax (fst (split k m))
lookupGT k m = lookupMin (snd (split k m))
lookupLE k m = maybe (lookupLT k m) (\x -> Just (k, x)) (lookup k m)
lookupGE k m = maybe (lookupGT k m) (\x -> Just (k, x)) (lookup k m)

insert :: Ord k => k -> a -> Map k a -> Map k a
insert key new Leaf = singleton key new
insert key new (Node n k x l r) = case compare key k of
  LT -> balance k x (insert key new l) r
  GT -> balance k x l (insert key new r)
  EQ -> Node n key new l r

alter :: Ord k => (Maybe a -> Maybe a) -> k -> Map k a -> Map k a
alter f !key Leaf = maybe Leaf (singleton key) (f Nothing)
alter f key (Node n k x l r) = case compare key k of
  LT -> balance k x (alter f key l) r
  GT -> balance k x l (alter f key r)
  EQ -> maybe (glue l r) (\new -> Node n k new l r) (f (Just x))

insertWith :: Ord k => (a -> a -> a) -> k -> a -> Map k a -> Map k a
insertWith f k new m = alter (Just . maybe new (f new)) k m

insertWithKey :: Ord k => (k -> a -> a -> a) -> k -> a -> Map k a -> Map k a
insertWithKey f k = insertWith (f k) k

delete :: Ord k => k -> Map k a -> Map k a
delete k m = alter (const Nothing) k m

adjust :: Ord k => (a -> a) -> k -> Map k a -> Map k a
adjust f k m = alter (fmap f) k m

update :: Ord k => (a -> Maybe a) -> k -> Map k a -> Map k a
update f k m = alter (>>= f) k m

unionWith :: Ord k => (a -> a -> a) -> Map k a -> Map k a -> Map k a
unionWith f = unionWithKey (const f)

unionWithKey :: Ord k => (k -> a -> a -> a) -> Map k a -> Map k a -> Map k a
unionWithKey f = merge (\k x -> Just . maybe x (f k x)) id id

unions :: (Foldable t, Ord k) => t (Map k a) -> Map k a
unions ms = F.foldl' union empty ms

unionsWith :: (Foldable t, Ord k) => (a -> a -> a) -> t (Map k a) -> Map k a
unionsWith f ms = F.foldl' (unionWith f) empty ms

difference, (\\), intersection :: Ord k => Map k a -> Map k b -> Map k a
difference = differenceWith (\_ _ -> Nothing)
(\\) = difference
intersection = merge (\_ x found -> x <$ found) (const Leaf) (const Leaf)

differenceWith :: Ord k => (a -> b -> Maybe a) -> Map k a -> Map k b -> Map k a
differenceWith f = merge (\_ x -> maybe (Just x) (f x)) id (const Leaf)

intersectionWith :: Ord k => (a -> b -> c) -> Map k a -> Map k b -> Map k c
intersectionWith f = merge (\_ x -> fmap (f x)) (const Leaf) (const Leaf)

restrictKeys, withoutKeys :: Ord k => Map k a -> Set k -> Map k a
restrictKeys m (Set s) = intersection m s
withoutKeys m (Set s) = difference m s

isSubmapOf :: (Ord k, Eq a) => Map k a -> Map k a -> Bool
isSubmapOf a b = all (\(k, x) -> lookup k b == Just x) (assocs a)

map :: (a -> b) -> Map k a -> Map k b
map = fmap

mapKeys :: Ord j => (k -> j) -> Map k a -> Map j a
mapKeys = mapKeysWith const

mapKeysWith :: Ord j => (a -> a -> a) -> (k -> j) -> Map k a -> Map j a
mapKeysWith combine f m = fromListWith combine [(f k, x) | (k, x) <- assocs m]

mapMaybe :: (a -> Maybe b) -> Map k a -> Map k b
mapMaybe f = mapMaybeWithKey (const f)

mapMaybeWithKey :: (k -> a -> Maybe b) -> Map k a -> Map k b
mapMaybeWithKey _ Leaf = Leaf
mapMaybeWithKey f (Node _ k x l r) = linkMaybe k (f k x) (mapMaybeWithKey f l) (mapMaybeWithKey f r)

filter :: (a -> Bool) -> Map k a -> Map k a
filter keep = filterWithKey (const keep)

filterWithKey :: (k -> a -> Bool) -> Map k a -> Map k a
filterWithKey keep = mapMaybeWithKey (\k x -> if keep k x then Just x else Nothing)

partition :: (a -> Bool) -> Map k a -> (Map k a, Map k a)
partition keep = partitionWithKey (const keep)

partitionWithKey :: (k -> a -> Bool) -> Map k a -> (Map k a, Map k a)
partitionWithKey keep m = (filterWithKey keep m, filterWithKey (\k -> not . keep k) m)

split :: Ord k => k -> Map k a -> (Map k a, Map k a)
split k m = case splitLookup k m of (below, _, above) -> (below, above)

foldr, foldr' :: (a -> b -> b) -> b -> Map k a -> b
foldr = F.foldr
foldr' = F.foldr'

foldl, foldl' :: (b -> a -> b) -> b -> Map k a -> b
foldl = F.foldl
foldl' = F.foldl'

foldlWithKey' :: (b -> k -> a -> b) -> b -> Map k a -> b
foldlWithKey' f z m = F.foldl' (uncurry . f) z (assocs m)

foldMapWithKey :: Monoid m => (k -> a -> m) -> Map k a -> m
foldMapWithKey f m = foldMap (uncurry f) (assocs m)

elems :: Map k a -> [a]
elems = F.toList

keys :: Map k a -> [k]
keys m = foldrWithKey (\k _ rest -> k : rest) [] m

keysSet :: Map k a -> Set k
keysSet m = Set (() <$ m)

fromSet :: (k -> a) -> Set k -> Map k a
fromSet f (Set s) = mapWithKey (const . f) s

toList, toAscList, toDescList :: Map k a -> [(k, a)]
toList = assocs
toAscList = assocs
toDescList m = foldlWithKey (\rest k x -> (k, x) : rest) [] m

fromList :: Ord k => [(k, a)] -> Map k a
fromList pairs = F.foldl' (\m (k, x) -> insert k x m) empty pairs

fromListWith :: Ord k => (a -> a -> a) -> [(k, a)] -> Map k a
fromListWith f pairs = F.foldl' (\m (k, x) -> insertWith f k x m) empty pairs

fromAscList :: Eq k => [(k, a)] -> Map k a
fromAscList pairs = fromDistinctAscList (F.foldr keepLast [] pairs)
  where
    keepLast (k, _) later@((next, _) : _) | k == next = later
    keepLast pair later = pair : later

fromDistinctAscList :: [(k, a)] -> Map k a
fromDistinctAscList pairs = F.foldl' (\m (k, x) -> link k x m Leaf) empty pairs

lookupMin, lookupMax :: Map k a -> Maybe (k, a)
lookupMin m = listToMaybe (assocs m)
lookupMax m = listToMaybe (toDescList m)

findMin, findMax :: Map k a -> (k, a)
findMin m = fromMaybe (error "Map.findMin: empty map has no minimal element") (lookupMin m)
findMax m = fromMaybe (error "Map.findMax: empty map has no maximal element") (lookupMax m)

deleteMin, deleteMax :: Map k a -> Map k a
deleteMin m = maybe Leaf snd (minViewWithKey m)
deleteMax m = maybe Leaf snd (maxViewWithKey m)

deleteFindMin :: Map k a -> ((k, a), Map k a)
deleteFindMin m = (findMin m, deleteMin m)

minView, maxView :: Map k a -> Maybe (a, Map k a)
minView m = (\((_, x), rest) -> (x, rest)) <$> minViewWithKey m
maxView m = (\((_, x), rest) -> (x, rest)) <$> maxViewWithKey m

elemAt :: Int -> Map k a -> (k, a)
elemAt _ Leaf = error "Map.elemAt: index out of range"
elemAt i (Node _ k x l r) = case compare i (size l) of
  LT -> elemAt i l
  GT -> elemAt (i - size l - 1) r
  EQ -> (k, x)
