module Data.Semigroup
  (Semigroup (..), Min (..), Max (..), Sum (..), Product (..), All (..), Any (..), Dual (..), Endo (..)) where

import Data.Monoid

newtype Min a = Min { getMin :: a } deriving (Eq, Ord, Show)
newtype Max a = Max { getMax :: a } deriving (Eq, Ord, Show)

instance Ord a => Semigroup (Min a) where { (<>) = min }
instance Ord a => Semigroup (Max a) where { (<>) = max }
instance (Ord a, Bounded a) => Monoid (Min a) where { mempty = Min maxBound }
instance (Ord a, Bounded a) => Monoid (Max a) where { mempty = Max minBound }
