data Nested a = Flat a | Nest (Nested (a, a)) deriving (Show, Eq)

build :: Int -> a -> Nested a
build 0 x = Flat x
build n x = Nest (build (n - 1) (x, x))

depth :: Nested a -> Int
depth (Flat _) = 0
depth (Nest inner) = 1 + depth inner

wrap :: Show a => Int -> a -> String
wrap 0 x = show x
wrap n x | even n = wrap (n - 1) [x]
         | otherwise = wrap (n - 1) (Just x)

main :: IO ()
main = do
  print (build 2 'a', depth (build 30 ()), build 3 1 == build 3 1)
  putStrLn (wrap 25 ())
