{-# LANGUAGE NoImplicitPrelude #-}
-- | Instances for tuples, functions and the other basic types.
module Freehs.Instances () where

import Freehs.Base

instance (Eq a, Eq b) => Eq (a, b) where
  (a, b) == (a', b') = a == a' && b == b'

instance (Eq a, Eq b, Eq c) => Eq (a, b, c) where
  (a, b, c) == (a', b', c') = a == a' && b == b' && c == c'

instance (Eq a, Eq b, Eq c, Eq d) => Eq (a, b, c, d) where
  (a, b, c, d) == (a', b', c', d') = a == a' && (b, c, d) == (b', c', d')

instance (Eq a, Eq b, Eq c, Eq d, Eq e) => Eq (a, b, c, d, e) where
  (a, b, c, d, e) == (a', b', c', d', e') = (a, b) == (a', b') && (c, d, e) == (c', d', e')

instance (Eq a, Eq b, Eq c, Eq d, Eq e, Eq f) => Eq (a, b, c, d, e, f) where
  (a, b, c, d, e, f) == (a', b', c', d', e', f') =
    (a, b, c) == (a', b', c') && (d, e, f) == (d', e', f')

instance (Eq a, Eq b, Eq c, Eq d, Eq e, Eq f, Eq g) => Eq (a, b, c, d, e, f, g) where
  (a, b, c, d, e, f, g) == (a', b', c', d', e', f', g') =
    (a, b, c) == (a', b', c') && (d, e, f, g) == (d', e', f', g')

instance (Ord a, Ord b) => Ord (a, b) where
  compare (a, b) (a', b') = compare a a' <> compare b b'

instance (Ord a, Ord b, Ord c) => Ord (a, b, c) where
  compare (a, b, c) (a', b', c') = compare a a' <> compare b b' <> compare c c'

instance (Ord a, Ord b, Ord c, Ord d) => Ord (a, b, c, d) where
  compare (a, b, c, d) (a', b', c', d') = compare a a' <> compare (b, c, d) (b', c', d')

instance (Ord a, Ord b, Ord c, Ord d, Ord e) => Ord (a, b, c, d, e) where
  compare (a, b, c, d, e) (a', b', c', d', e') = compare (a, b, (c, d, e)) (a', b', (c', d', e'))

instance (Ord a, Ord b, Ord c, Ord d, Ord e, Ord f) => Ord (a, b, c, d, e, f) where
  compare (a, b, c, d, e, f) (a', b', c', d', e', f') =
    compare ((a, b, c), (d, e, f)) ((a', b', c'), (d', e', f'))

instance (Ord a, Ord b, Ord c, Ord d, Ord e, Ord f, Ord g) => Ord (a, b, c, d, e, f, g) where
  compare (a, b, c, d, e, f, g) (a', b', c', d', e', f', g') =
    compare (a, (b, c, d), (e, f, g)) (a', (b', c', d'), (e', f', g'))

instance (Bounded a, Bounded b) => Bounded (a, b) where
  minBound = (minBound, minBound)
  maxBound = (maxBound, maxBound)

instance (Bounded a, Bounded b, Bounded c) => Bounded (a, b, c) where
  minBound = (minBound, minBound, minBound)
  maxBound = (maxBound, maxBound, maxBound)

instance Semigroup () where { _ <> _ = () }
instance Monoid () where { mempty = () }
instance Semigroup Ordering where { (<>) = thenCompare }
instance Monoid Ordering where { mempty = EQ }
instance Semigroup b => Semigroup (a -> b) where { (f <> g) x = f x <> g x }
instance Monoid b => Monoid (a -> b) where { mempty _ = mempty }
instance Semigroup a => Semigroup (IO a) where { (<>) = liftA2 (<>) }
instance Monoid a => Monoid (IO a) where { mempty = pure mempty }
instance Semigroup a => Monoid (Maybe a) where { mempty = Nothing }
instance (Monoid a, Monoid b) => Monoid (a, b) where { mempty = (mempty, mempty) }
instance (Monoid a, Monoid b, Monoid c) => Monoid (a, b, c) where { mempty = (mempty, mempty, mempty) }

instance Semigroup a => Semigroup (Maybe a) where
  Just x <> Just y = Just (x <> y)
  x <> y = x <|> y

instance Semigroup (Either a b) where
  Left _ <> other = other
  found <> _ = found

instance (Semigroup a, Semigroup b) => Semigroup (a, b) where
  (a, b) <> (a', b') = (a <> a', b <> b')

instance (Semigroup a, Semigroup b, Semigroup c) => Semigroup (a, b, c) where
  (a, b, c) <> (a', b', c') = (a <> a', b <> b', c <> c')

instance Functor (Either e) where { fmap f m = either Left (Right . f) m }
instance Applicative (Either e) where { pure = Right; f <*> m = f >>= (<$> m) }
instance Monad (Either e) where { m >>= k = either Left k m }

instance Functor ((->) r) where { fmap = (.) }
instance Applicative ((->) r) where { pure = const; (f <*> g) r = f r (g r) }
instance Monad ((->) r) where { (f >>= k) r = k (f r) r }

instance Functor ((,) w) where { fmap f (w, x) = (w, f x) }
instance Monoid w => Applicative ((,) w) where { pure x = (mempty, x); (u, f) <*> (v, x) = (u <> v, f x) }
instance Monoid w => Monad ((,) w) where { (u, x) >>= k = case k x of (v, y) -> (u <> v, y) }
