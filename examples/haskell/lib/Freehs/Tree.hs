{-# LANGUAGE NoImplicitPrelude #-}
-- | Weight-balanced search trees (Adams), behind @Data.Map@ and @Data.Set@.
module Freehs.Tree where

import Freehs.Foldable
import Prelude

data Map k a = Leaf | Node !Int !k a !(Map k a) !(Map k a)

size :: Map k a -> Int
size Leaf = 0
size (Node n _ _ _ _) = n

node :: k -> a -> Map k a -> Map k a -> Map k a
node k x l r = Node (size l + size r + 1) k x l r

-- | Hirai and Yamamoto prove that 3 here and 2 in the rotations keep the balance.
outweighs :: Map k a -> Map k a -> Bool
outweighs a b = size a > 3 * size b + 2

-- | Joins sides of which one has gained or lost an element.
balance :: k -> a -> Map k a -> Map k a -> Map k a
balance k x l r
  | r `outweighs` l, Node _ rk rx inner outer <- r = case inner of
      Node n ik ix il ir | n > 2 * size outer -> node ik ix (node k x l il) (node rk rx ir outer)
      _ -> node rk rx (node k x l inner) outer
  | l `outweighs` r, Node _ lk lx outer inner <- l = case inner of
      Node n ik ix il ir | n > 2 * size outer -> node ik ix (node lk lx outer il) (node k x ir r)
      _ -> node lk lx outer (node k x inner r)
  | otherwise = node k x l r

-- | Joins sides of any sizes.
link :: k -> a -> Map k a -> Map k a -> Map k a
link k x l r
  | r `outweighs` l, Node _ rk rx inner outer <- r = balance rk rx (link k x l inner) outer
  | l `outweighs` r, Node _ lk lx outer inner <- l = balance lk lx outer (link k x inner r)
  | otherwise = node k x l r

glue :: Map k a -> Map k a -> Map k a
glue l r = maybe l (\((k, x), rest) -> link k x l rest) (minViewWithKey r)

linkMaybe :: k -> Maybe a -> Map k a -> Map k a -> Map k a
linkMaybe k m l r = maybe (glue l r) (\x -> link k x l r) m

minViewWithKey, maxViewWithKey :: Map k a -> Maybe ((k, a), Map k a)
minViewWithKey Leaf = Nothing
minViewWithKey (Node _ k x l r) = case minViewWithKey l of
  Nothing -> Just ((k, x), r)
  Just (least, rest) -> let !tree = balance k x rest r in Just (least, tree)
maxViewWithKey Leaf = Nothing
maxViewWithKey (Node _ k x l r) = case maxViewWithKey r of
  Nothing -> Just ((k, x), l)
  Just (most, rest) -> let !tree = balance k x l rest in Just (most, tree)

splitLookup :: Ord k => k -> Map k a -> (Map k a, Maybe a, Map k a)
splitLookup _ Leaf = (Leaf, Nothing, Leaf)
splitLookup key (Node _ k x l r) = case compare key k of
  LT -> case splitLookup key l of (below, found, above) -> let !tree = link k x above r in (below, found, tree)
  GT -> case splitLookup key r of (below, found, above) -> let !tree = link k x l below in (tree, found, above)
  EQ -> (l, Just x, r)

-- | Combines two maps, given what to do with a key of the first and with subtrees of only one.
merge :: Ord k => (k -> a -> Maybe b -> Maybe c) -> (Map k a -> Map k c) -> (Map k b -> Map k c) -> Map k a -> Map k b -> Map k c
merge both onlyFirst onlySecond = go
  where
    go Leaf second = onlySecond second
    go first Leaf = onlyFirst first
    go (Node _ k x l r) second = case splitLookup k second of
      (below, found, above) -> linkMaybe k (both k x found) (go l below) (go r above)

foldrWithKey :: (k -> a -> b -> b) -> b -> Map k a -> b
foldrWithKey _ z Leaf = z
foldrWithKey f z (Node _ k x l r) = foldrWithKey f (f k x (foldrWithKey f z r)) l

foldlWithKey :: (b -> k -> a -> b) -> b -> Map k a -> b
foldlWithKey _ z Leaf = z
foldlWithKey f z (Node _ k x l r) = foldlWithKey f (f (foldlWithKey f z l) k x) r

mapWithKey :: (k -> a -> b) -> Map k a -> Map k b
mapWithKey _ Leaf = Leaf
mapWithKey f (Node n k x l r) = Node n k (f k x) (mapWithKey f l) (mapWithKey f r)

traverseWithKey :: Applicative f => (k -> a -> f b) -> Map k a -> f (Map k b)
traverseWithKey _ Leaf = pure Leaf
traverseWithKey f (Node n k x l r) = flip (Node n k) <$> traverseWithKey f l <*> f k x <*> traverseWithKey f r

assocs :: Map k a -> [(k, a)]
assocs m = foldrWithKey (\k x rest -> (k, x) : rest) [] m

union :: Ord k => Map k a -> Map k a -> Map k a
union = merge (\_ x _ -> Just x) id id

showsFromList :: Show a => Int -> [a] -> ShowS
showsFromList context items = showParen (context > 10) (showString "fromList " . shows items)

instance (Eq k, Eq a) => Eq (Map k a) where { a == b = size a == size b && assocs a == assocs b }
instance (Ord k, Ord a) => Ord (Map k a) where { compare a b = compare (assocs a) (assocs b) }
instance (Show k, Show a) => Show (Map k a) where { showsPrec context m = showsFromList context (assocs m) }
instance Ord k => Semigroup (Map k a) where { (<>) = union }
instance Ord k => Monoid (Map k a) where { mempty = Leaf }
instance Functor (Map k) where { fmap f = mapWithKey (const f) }
instance Foldable (Map k) where { foldr f = foldrWithKey (const f); length = size; null m = size m == 0 }
instance Traversable (Map k) where { traverse f = traverseWithKey (const f) }

newtype Set a = Set (Map a ()) deriving (Eq, Ord)

instance Show a => Show (Set a) where { showsPrec context s = showsFromList context (toList s) }
instance Ord a => Semigroup (Set a) where { Set a <> Set b = Set (a <> b) }
instance Ord a => Monoid (Set a) where { mempty = Set Leaf }
instance Foldable Set where { foldr f z (Set m) = foldrWithKey (\k _ -> f k) z m; length (Set m) = size m }
