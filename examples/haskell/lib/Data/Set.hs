module Data.Set (Set, module Data.Set) where

import qualified Data.Foldable as F
import qualified Data.Map as Map
import Data.Maybe (fromMaybe)
import Freehs.Tree (Set (..))
import Prelude hiding (filter, foldl, foldr, map, null)

infixl 9 \\

empty :: Set a
empty = Set Map.empty

singleton :: a -> Set a
singleton x = Set (Map.singleton x ())

null :: Set a -> Bool
null s = size s == 0

size :: Set a -> Int
size = length

member, notMember :: Ord a => a -> Set a -> Bool
member x (Set m) = Map.member x m
notMember x s = not (member x s)

insert, delete :: Ord a => a -> Set a -> Set a
insert x (Set m) = Set (Map.insert x () m)
delete x (Set m) = Set (Map.delete x m)

union, difference, (\\), intersection :: Ord a => Set a -> Set a -> Set a
union = (<>)
difference (Set a) (Set b) = Set (Map.difference a b)
(\\) = difference
intersection (Set a) (Set b) = Set (Map.intersection a b)

unions :: (Foldable t, Ord a) => t (Set a) -> Set a
unions sets = F.foldl' union empty sets

isSubsetOf, isProperSubsetOf, disjoint :: Ord a => Set a -> Set a -> Bool
isSubsetOf a b = all (`member` b) a
isProperSubsetOf a b = size a < size b && isSubsetOf a b
disjoint a b = null (intersection a b)

map :: Ord b => (a -> b) -> Set a -> Set b
map f (Set m) = Set (Map.mapKeys f m)

filter :: (a -> Bool) -> Set a -> Set a
filter keep (Set m) = Set (Map.filterWithKey (const . keep) m)

partition :: (a -> Bool) -> Set a -> (Set a, Set a)
partition keep s = (filter keep s, filter (not . keep) s)

split :: Ord a => a -> Set a -> (Set a, Set a)
split x (Set m) = case Map.split x m of (below, above) -> (Set below, Set above)

foldr :: (a -> b -> b) -> b -> Set a -> b
foldr = F.foldr

foldl, foldl' :: (b -> a -> b) -> b -> Set a -> b
foldl = F.foldl
foldl' = F.foldl'

elems, toList, toAscList, toDescList :: Set a -> [a]
elems = F.toList
toList = F.toList
toAscList = F.toList
toDescList (Set m) = fst <$> Map.toDescList m

fromList :: Ord a => [a] -> Set a
fromList xs = F.foldl' (flip insert) empty xs

fromAscList :: Eq a => [a] -> Set a
fromAscList xs = Set (Map.fromAscList (zip xs (repeat ())))

fromDistinctAscList :: [a] -> Set a
fromDistinctAscList xs = Set (Map.fromDistinctAscList (zip xs (repeat ())))

lookupLT, lookupGT, lookupLE, lookupGE :: Ord a => a -> Set a -> Maybe a
lookupLT x (Set m) = fst <$> Map.lookupLT x m
lookupGT x (Set m) = fst <$> Map.lookupGT x m
lookupLE x (Set m) = fst <$> Map.lookupLE x m
lookupGE x (Set m) = fst <$> Map.lookupGE x m

lookupMin, lookupMax :: Set a -> Maybe a
lookupMin (Set m) = fst <$> Map.lookupMin m
lookupMax (Set m) = fst <$> Map.lookupMax m

findMin, findMax :: Set a -> a
findMin s = fromMaybe (error "Set.findMin: empty set has no minimal element") (lookupMin s)
findMax s = fromMaybe (error "Set.findMax: empty set has no maximal element") (lookupMax s)

deleteMin, deleteMax :: Set a -> Set a
deleteMin (Set m) = Set (Map.deleteMin m)
deleteMax (Set m) = Set (Map.deleteMax m)

deleteFindMin :: Set a -> (a, Set a)
deleteFindMin s = (findMin s, deleteMin s)

minView, maxView :: Set a -> Maybe (a, Set a)
minView (Set m) = (\((x, _), rest) -> (x, Set rest)) <$> Map.minViewWithKey m
maxView (Set m) = (\((x, _), rest) -> (x, Set rest)) <$> Map.maxViewWithKey m

elemAt :: Int -> Set a -> a
elemAt i (Set m) = fst (Map.elemAt i m)
