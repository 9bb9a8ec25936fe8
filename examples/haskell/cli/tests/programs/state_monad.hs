newtype State s a = State { runState :: s -> (a, s) }

instance Functor (State s) where
  fmap f (State g) = State $ \s -> let (a, s') = g s in (f a, s')

instance Applicative (State s) where
  pure a = State $ \s -> (a, s)
  State f <*> State g = State $ \s ->
    let (h, s1) = f s
        (a, s2) = g s1
     in (h a, s2)

instance Monad (State s) where
  State g >>= f = State $ \s -> let (a, s') = g s in runState (f a) s'

data Tree a = Leaf a | Branch (Tree a) (Tree a) deriving Show

fresh :: State Int Int
fresh = State $ \n -> (n, n + 1)

label :: Tree a -> State Int (Tree (Int, a))
label (Leaf x) = do
  n <- fresh
  return (Leaf (n, x))
label (Branch l r) = Branch <$> label l <*> label r

main :: IO ()
main = do
  print (runState (label (Branch (Leaf 'a') (Branch (Leaf 'b') (Leaf 'c')))) 10)
  print (snd (runState (mapM_ (const fresh) [1 .. 10000]) 0))
