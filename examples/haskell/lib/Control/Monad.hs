module Control.Monad
  ( Functor (..), Monad (..), MonadFail (..), MonadPlus (..), (<$>), (=<<), when, unless, void
  , mapM, mapM_, forM, forM_, sequence, sequence_, msum, module Control.Monad
  ) where

import Data.Foldable
import Data.Functor
import Data.Traversable
import Freehs.Base

infixr 1 >=>, <=<
infixl 4 <$!>

(>=>) :: Monad m => (a -> m b) -> (b -> m c) -> a -> m c
(f >=> g) x = f x >>= g

(<=<) :: Monad m => (b -> m c) -> (a -> m b) -> a -> m c
g <=< f = f >=> g

forever :: Applicative f => f a -> f b
forever action = let loop = action *> loop in loop

join :: Monad m => m (m a) -> m a
join m = m >>= id

guard :: Alternative f => Bool -> f ()
guard condition = if condition then pure () else empty

mfilter :: MonadPlus m => (a -> Bool) -> m a -> m a
mfilter keep m = m >>= \x -> if keep x then return x else mzero

filterM :: Applicative f => (a -> f Bool) -> [a] -> f [a]
filterM keep xs = foldr (\x -> liftA2 (\kept rest -> if kept then x : rest else rest) (keep x)) (pure []) xs

mapAndUnzipM :: Applicative f => (a -> f (b, c)) -> [a] -> f ([b], [c])
mapAndUnzipM f xs = unzip <$> traverse f xs

zipWithM :: Applicative f => (a -> b -> f c) -> [a] -> [b] -> f [c]
zipWithM f xs ys = sequenceA (zipWith f xs ys)

zipWithM_ :: Applicative f => (a -> b -> f c) -> [a] -> [b] -> f ()
zipWithM_ f xs ys = sequenceA_ (zipWith f xs ys)

foldM :: (Foldable t, Monad m) => (b -> a -> m b) -> b -> t a -> m b
foldM = foldlM

foldM_ :: (Foldable t, Monad m) => (b -> a -> m b) -> b -> t a -> m ()
foldM_ f start t = foldM f start t >> return ()

replicateM :: Applicative f => Int -> f a -> f [a]
replicateM n action = if n <= 0 then pure [] else liftA2 (:) action (replicateM (n - 1) action)

replicateM_ :: Applicative f => Int -> f a -> f ()
replicateM_ n action = if n <= 0 then pure () else action *> replicateM_ (n - 1) action

liftM, (<$!>) :: Monad m => (a -> b) -> m a -> m b
liftM f m = m >>= \x -> return (f x)
f <$!> m = m >>= \x -> return $! f x

liftM2 :: Monad m => (a -> b -> c) -> m a -> m b -> m c
liftM2 f m n = m >>= \x -> liftM (f x) n

liftM3 :: Monad m => (a -> b -> c -> d) -> m a -> m b -> m c -> m d
liftM3 f m n o = m >>= \x -> liftM2 (f x) n o

ap :: Monad m => m (a -> b) -> m a -> m b
ap m n = liftM2 id m n
