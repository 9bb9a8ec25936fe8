module Data.Functor.Identity (Identity (..)) where

import Freehs.Show (showsConstructor)

newtype Identity a = Identity { runIdentity :: a } deriving (Eq, Ord)

instance Functor Identity where { fmap f (Identity x) = Identity (f x) }
instance Applicative Identity where { pure = Identity; Identity f <*> m = fmap f m }
instance Monad Identity where { Identity x >>= k = k x }
instance Foldable Identity where { foldr f z (Identity x) = f x z }
instance Traversable Identity where { traverse f (Identity x) = Identity <$> f x }

instance Show a => Show (Identity a) where
  showsPrec context (Identity x) = showsConstructor "Identity" [showsPrec 11 x] context
