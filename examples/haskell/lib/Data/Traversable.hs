module Data.Traversable (Traversable (..), for, forM, mapAccumL, mapAccumR) where

for :: (Traversable t, Applicative f) => t a -> (a -> f b) -> f (t b)
for t f = traverse f t

forM :: (Traversable t, Monad m) => t a -> (a -> m b) -> m (t b)
forM t f = mapM f t

-- | Passes a state from left to right if given 'True', and from right to left if not.
newtype Threaded s a = Threaded { thread :: Bool -> s -> (s, a) }

instance Functor (Threaded s) where { fmap f m = pure f <*> m }

instance Applicative (Threaded s) where
  pure x = Threaded (\_ s -> (s, x))
  left <*> right = Threaded $ \forwards s ->
    let (afterLeft, f) = thread left forwards (if forwards then s else afterRight)
        (afterRight, x) = thread right forwards (if forwards then afterLeft else s)
     in (if forwards then afterRight else afterLeft, f x)

mapAccumL, mapAccumR :: Traversable t => (s -> a -> (s, b)) -> s -> t a -> (s, t b)
mapAccumL = mapAccum True
mapAccumR = mapAccum False

mapAccum :: Traversable t => Bool -> (s -> a -> (s, b)) -> s -> t a -> (s, t b)
mapAccum forwards f start t = thread (traverse (\x -> Threaded (\_ s -> f s x)) t) forwards start
