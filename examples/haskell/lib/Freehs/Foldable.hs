{-# LANGUAGE NoImplicitPrelude #-}
-- | Structures that can be folded and traversed.
module Freehs.Foldable where

import Freehs.Base
import Freehs.List

infix 4 `elem`, `notElem`

class Foldable t where
  fold :: Monoid m => t m -> m
  foldMap :: Monoid m => (a -> m) -> t a -> m
  foldr, foldr' :: (a -> b -> b) -> b -> t a -> b
  foldl, foldl' :: (b -> a -> b) -> b -> t a -> b
  foldr1, foldl1 :: (a -> a -> a) -> t a -> a
  toList :: t a -> [a]
  null :: t a -> Bool
  length :: t a -> Int
  elem :: Eq a => a -> t a -> Bool
  maximum, minimum :: Ord a => t a -> a
  sum, product :: Num a => t a -> a
  fold t = foldMap id t
  foldMap f t = foldr (mappend . f) mempty t
  foldr f z t = appEndo (foldMap (Endo . f) t) z
  foldr' f z t = foldlStrictList (flip f) z (reverse (toList t))
  foldl f z t = foldlList f z (toList t)
  foldl' f z t = foldlStrictList f z (toList t)
  foldr1 f t = nonEmptyFold "foldr1" (\x xs -> foldr1List f (x : xs)) t
  foldl1 f t = nonEmptyFold "foldl1" (foldlList f) t
  toList t = foldr (:) [] t
  null t = nullList (toList t)
  length t = lengthList (toList t)
  elem x t = elemList x (toList t)
  maximum t = nonEmptyFold "maximum" (foldlStrictList max) t
  minimum t = nonEmptyFold "minimum" (foldlStrictList min) t
  sum t = foldl' (+) 0 t
  product t = foldl' (*) 1 t

class (Functor t, Foldable t) => Traversable t where
  traverse :: Applicative f => (a -> f b) -> t a -> f (t b)
  sequenceA :: Applicative f => t (f a) -> f (t a)
  mapM :: Monad m => (a -> m b) -> t a -> m (t b)
  sequence :: Monad m => t (m a) -> m (t a)
  traverse f t = sequenceA (fmap f t)
  sequenceA t = traverse id t
  mapM f t = traverse f t
  sequence t = sequenceA t

newtype Endo a = Endo { appEndo :: a -> a }

instance Semigroup (Endo a) where { Endo f <> Endo g = Endo (f . g) }
instance Monoid (Endo a) where { mempty = Endo id }

nonEmptyFold :: Foldable t => String -> (a -> [a] -> a) -> t a -> a
nonEmptyFold name f t = case toList t of
  x : xs -> f x xs
  [] -> error (name ++ ": empty structure")

reduceList :: String -> (a -> [a] -> a) -> [a] -> a
reduceList _ f (x : xs) = f x xs
reduceList name _ [] = emptyList name

instance Foldable [] where
  foldr = foldrList
  foldr1 = foldr1List
  foldl1 f xs = reduceList "foldl1" (foldlList f) xs
  toList xs = xs
  maximum xs = reduceList "maximum" (foldlStrictList max) xs
  minimum xs = reduceList "minimum" (foldlStrictList min) xs

instance Foldable Maybe where { foldr f z m = maybe z (`f` z) m }
instance Foldable (Either e) where { foldr f z m = either (const z) (`f` z) m }
instance Foldable ((,) w) where { foldr f z (_, x) = f x z }

instance Traversable [] where { traverse f xs = foldrList (liftA2 (:) . f) (pure []) xs }
instance Traversable Maybe where { traverse f m = maybe (pure Nothing) (fmap Just . f) m }
instance Traversable (Either e) where { traverse f m = either (pure . Left) (fmap Right . f) m }
instance Traversable ((,) w) where { traverse f (w, x) = (,) w <$> f x }

mapM_ :: (Foldable t, Monad m) => (a -> m b) -> t a -> m ()
mapM_ f t = foldr (\x rest -> f x >> rest) (return ()) t

sequence_ :: (Foldable t, Monad m) => t (m a) -> m ()
sequence_ t = mapM_ id t

concat :: Foldable t => t [a] -> [a]
concat t = foldr (++) [] t

concatMap :: Foldable t => (a -> [b]) -> t a -> [b]
concatMap f t = concatMapList f (toList t)

and, or :: Foldable t => t Bool -> Bool
and t = foldr (&&) True t
or t = foldr (||) False t

any, all :: Foldable t => (a -> Bool) -> t a -> Bool
any holds t = foldr (\x rest -> holds x || rest) False t
all holds t = foldr (\x rest -> holds x && rest) True t

notElem :: (Foldable t, Eq a) => a -> t a -> Bool
notElem x t = not (x `elem` t)
