import Data.List

hamming :: [Integer]
hamming = 1 : foldr1 merge [map (* k) hamming | k <- [2, 3, 5]]
  where
    merge (x : xs) (y : ys) = min x y : merge (if x <= y then xs else x : xs) (if y <= x then ys else y : ys)
    merge _ _ = []

main :: IO ()
main = do
  print (hamming !! 1500)
  let (low, flattened) = mapAccumL (\least x -> (min least x, x - low)) maxBound [5, 3, 9 :: Int]
      evens = 0 : map succ odds
      odds = map succ evens :: [Int]
      many a b c d e f g h i j = concat [a, b, c, d, e, f, g, h, i, j]
  print (flattened, take 5 odds)
  print [f "g" "h" "i" "j" | f <- map (\g -> g "b" "c" "d" "e" "f") [many "a", many "A"]]
  print [f "a" "b" "c" "d" "e" "f" "g" "h" "i" "j" | f <- [many, flip many]]
