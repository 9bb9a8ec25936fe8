module Data.Ord (Ord (..), Ordering (..), comparing, Down (..)) where

import Freehs.Show (showsConstructor)

comparing :: Ord a => (b -> a) -> b -> b -> Ordering
comparing f x y = compare (f x) (f y)

newtype Down a = Down { getDown :: a } deriving Eq

instance Ord a => Ord (Down a) where { compare (Down x) (Down y) = compare y x }
instance Functor Down where { fmap f (Down x) = Down (f x) }
instance Show a => Show (Down a) where { showsPrec context (Down x) = showsConstructor "Down" [showsPrec 11 x] context }
