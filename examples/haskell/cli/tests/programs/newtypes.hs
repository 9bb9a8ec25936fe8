{-# LANGUAGE GeneralizedNewtypeDeriving #-}
newtype Metres = Metres Double deriving (Show, Eq, Ord, Num, Fractional)
newtype Id = Id Int deriving (Show, Eq, Ord, Enum, Bounded)
newtype App a = App { runApp :: Either String a } deriving (Functor, Applicative, Monad)
newtype Fix f = Fix (f (Fix f))

count :: Fix Maybe -> Int
count (Fix Nothing) = 0
count (Fix (Just inner)) = 1 + count inner

isZero :: Metres -> Bool
isZero 0 = True
isZero _ = False

main :: IO ()
main = do
  print (Metres 1.5 * 2 + 0.25, map isZero [0, 1], [Id 1 .. Id 3], maxBound :: Id)
  print (runApp (do { x <- pure 2; y <- App (Right 3); return (x * y) }))
  print (map Id [1, 2], count (iterate (Fix . Just) (Fix Nothing) !! 5))
