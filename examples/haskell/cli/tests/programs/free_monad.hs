data Free f a = Pure a | Free (f (Free f a))

instance Functor f => Functor (Free f) where
  fmap f m = m >>= Pure . f

instance Functor f => Applicative (Free f) where
  pure = Pure
  mf <*> ma = mf >>= \f -> fmap f ma

instance Functor f => Monad (Free f) where
  Pure a >>= k = k a
  Free m >>= k = Free (fmap (>>= k) m)

data Talk next = Say String next | Ask (String -> next)

instance Functor Talk where
  fmap f (Say s next) = Say s (f next)
  fmap f (Ask k) = Ask (f . k)

say s = Free (Say s (Pure ()))
ask = Free (Ask Pure)

script :: [String] -> Free Talk a -> [String]
script _ (Pure _) = []
script inputs (Free (Say s next)) = s : script inputs next
script (i : inputs) (Free (Ask k)) = script inputs (k i)
script [] (Free (Ask _)) = ["no more input"]

main :: IO ()
main = mapM_ putStrLn . script ["Ada", "Alan"] $ loop
  where
    loop = do
      say "Who is there?"
      name <- ask
      say ("Hello, " ++ name)
      loop
