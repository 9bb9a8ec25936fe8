-- | As "Data.Map", but a value is evaluated before it is stored.
module Data.Map.Strict (module Data.Map, module Data.Map.Strict) where

import qualified Data.Foldable as F
import Data.Map hiding
  ( adjust, alter, fromList, fromListWith, insert, insertWith, insertWithKey, intersectionWith, map
  , mapWithKey, singleton, unionWith, unionWithKey, unionsWith, update )
import qualified Data.Map as Lazy
import Freehs.Tree (merge)
import Prelude hiding (filter, foldl, foldr, lookup, map, null)

singleton :: k -> a -> Map k a
singleton k !x = Lazy.singleton k x

insert :: Ord k => k -> a -> Map k a -> Map k a
insert k !x m = Lazy.insert k x m

alter :: Ord k => (Maybe a -> Maybe a) -> k -> Map k a -> Map k a
alter f k m = Lazy.alter (\old -> f old >>= (Just $!)) k m

insertWith :: Ord k => (a -> a -> a) -> k -> a -> Map k a -> Map k a
insertWith f k new m = Lazy.alter (\old -> Just $! maybe new (f new) old) k m

insertWithKey :: Ord k => (k -> a -> a -> a) -> k -> a -> Map k a -> Map k a
insertWithKey f k = insertWith (f k) k

adjust :: Ord k => (a -> a) -> k -> Map k a -> Map k a
adjust f k m = alter (fmap f) k m

update :: Ord k => (a -> Maybe a) -> k -> Map k a -> Map k a
update f k m = alter (>>= f) k m

unionWith :: Ord k => (a -> a -> a) -> Map k a -> Map k a -> Map k a
unionWith f = unionWithKey (const f)

unionWithKey :: Ord k => (k -> a -> a -> a) -> Map k a -> Map k a -> Map k a
unionWithKey f = merge (\k x -> maybe (Just x) (\y -> Just $! f k x y)) id id

unionsWith :: (Foldable t, Ord k) => (a -> a -> a) -> t (Map k a) -> Map k a
unionsWith f ms = F.foldl' (unionWith f) empty ms

intersectionWith :: Ord k => (a -> b -> c) -> Map k a -> Map k b -> Map k c
intersectionWith f a b = map id (Lazy.intersectionWith f a b)

map :: (a -> b) -> Map k a -> Map k b
map f = mapWithKey (const f)

mapWithKey :: (k -> a -> b) -> Map k a -> Map k b
mapWithKey f = mapMaybeWithKey (\k x -> Just $! f k x)

fromList :: Ord k => [(k, a)] -> Map k a
fromList pairs = F.foldl' (\m (k, x) -> insert k x m) empty pairs

fromListWith :: Ord k => (a -> a -> a) -> [(k, a)] -> Map k a
fromListWith f pairs = F.foldl' (\m (k, x) -> insertWith f k x m) empty pairs
