module Data.Foldable
  (Foldable (..), mapM_, sequence_, concat, concatMap, and, or, any, all, notElem, module Data.Foldable) where

import Freehs.Base
import Freehs.Foldable

traverse_ :: (Foldable t, Applicative f) => (a -> f b) -> t a -> f ()
traverse_ f t = foldr (\x rest -> f x *> rest) (pure ()) t

for_ :: (Foldable t, Applicative f) => t a -> (a -> f b) -> f ()
for_ t f = traverse_ f t

forM_ :: (Foldable t, Monad m) => t a -> (a -> m b) -> m ()
forM_ t f = mapM_ f t

sequenceA_ :: (Foldable t, Applicative f) => t (f a) -> f ()
sequenceA_ t = traverse_ id t

asum :: (Foldable t, Alternative f) => t (f a) -> f a
asum t = foldr (<|>) empty t

msum :: (Foldable t, MonadPlus m) => t (m a) -> m a
msum t = foldr mplus mzero t

foldlM :: (Foldable t, Monad m) => (b -> a -> m b) -> b -> t a -> m b
foldlM f start t = go start (toList t)
  where
    go z [] = return z
    go z (x : xs) = f z x >>= (`go` xs)

foldrM :: (Foldable t, Monad m) => (a -> b -> m b) -> b -> t a -> m b
foldrM f start t = foldlM (flip f) start (reverse (toList t))

find :: Foldable t => (a -> Bool) -> t a -> Maybe a
find wanted t = foldr (\x rest -> if wanted x then Just x else rest) Nothing t

maximumBy, minimumBy :: Foldable t => (a -> a -> Ordering) -> t a -> a
maximumBy order t = nonEmptyFold "maximumBy" (foldl' (\x y -> if order x y == GT then x else y)) t
minimumBy order t = nonEmptyFold "minimumBy" (foldl' (\x y -> if order x y == GT then y else x)) t
