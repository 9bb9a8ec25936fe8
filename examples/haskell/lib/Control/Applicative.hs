module Control.Applicative
  (Applicative (..), Alternative (..), (<$>), (<$), module Control.Applicative) where

import Freehs.Base

infixl 4 <**>

newtype ZipList a = ZipList { getZipList :: [a] } deriving (Eq, Ord, Show)
newtype Const a b = Const { getConst :: a }

instance Functor ZipList where { fmap f (ZipList xs) = ZipList (map f xs) }
instance Applicative ZipList where { pure = ZipList . repeat; ZipList fs <*> ZipList xs = ZipList (zipWith id fs xs) }
instance Functor (Const a) where { fmap _ (Const x) = Const x }
instance Monoid a => Applicative (Const a) where { pure _ = Const mempty; Const x <*> Const y = Const (x <> y) }

(<**>) :: Applicative f => f a -> f (a -> b) -> f b
(<**>) = liftA2 (flip id)

liftA :: Applicative f => (a -> b) -> f a -> f b
liftA f x = pure f <*> x

liftA3 :: Applicative f => (a -> b -> c -> d) -> f a -> f b -> f c -> f d
liftA3 f x y z = liftA2 f x y <*> z

optional :: Alternative f => f a -> f (Maybe a)
optional p = Just <$> p <|> pure Nothing
