import Control.Monad

newtype Cont r a = Cont { runCont :: (a -> r) -> r }

instance Functor (Cont r) where fmap = liftM
instance Applicative (Cont r) where { pure a = Cont ($ a); (<*>) = ap }
instance Monad (Cont r) where
  m >>= f = Cont $ \k -> runCont m (\a -> runCont (f a) k)

callCC :: ((a -> Cont r b) -> Cont r a) -> Cont r a
callCC f = Cont $ \k -> runCont (f (\a -> Cont (\_ -> k a))) k

productOf :: [Int] -> Cont r Int
productOf xs = callCC $ \exit -> foldM (\p x -> if x == 0 then exit 0 else return (p * x)) 1 xs

main :: IO ()
main = do
  runCont (productOf [1 .. 10]) print
  runCont (productOf (3 : 0 : undefined)) print
  print (runCont (liftM2 (,) (Cont (`concatMap` [1, 2])) (Cont (`concatMap` "ab"))) pure)
