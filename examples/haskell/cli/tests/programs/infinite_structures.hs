fibs :: [Integer]
fibs = 0 : 1 : zipWith (+) fibs (tail fibs)

hamming :: [Integer]
hamming = 1 : foldr1 merge [map (* k) hamming | k <- [2, 3, 5]]
  where
    merge xxs@(x : xs) yys@(y : ys)
      | x < y = x : merge xs yys
      | x > y = y : merge xxs ys
      | otherwise = x : merge xs ys

primes :: [Int]
primes = 2 : filter (\n -> all ((/= 0) . mod n) (takeWhile (\p -> p * p <= n) primes)) [3, 5 ..]

data Tree = Leaf Int | Fork Tree Tree deriving Show

replaceByMinimum :: Tree -> Tree
replaceByMinimum tree = result
  where
    (result, least) = go tree
    go (Leaf n) = (Leaf least, n)
    go (Fork l r) = let (l', a) = go l; (r', b) = go r in (Fork l' r', min a b)

main :: IO ()
main = do
  print (fibs !! 200, hamming !! 1000, primes !! 300)
  print (take 5 (iterate (\row -> zipWith (+) (0 : row) (row ++ [0])) [1]))
  print (replaceByMinimum (Fork (Leaf 4) (Fork (Leaf 2) (Leaf 7))))
