import Data.Char (toUpper)

triples :: Int -> [(Int, Int, Int)]
triples n = [(a, b, c) | c <- [1 .. n], b <- [1 .. c], a <- [1 .. b], a * a + b * b == c * c]

quicksort :: Ord a => [a] -> [a]
quicksort [] = []
quicksort (p : xs) = quicksort [x | x <- xs, x < p] ++ [p] ++ quicksort [x | x <- xs, x >= p]

main :: IO ()
main = do
  print (triples 20)
  print (quicksort "the quick brown fox")
  print [n | Just n <- [Just 1, Nothing, Just 3]]
  print [(x, y) | x <- [1, 2], let y = x * x; z = y + 1, odd z || x == 1]
  print [[toUpper c | c <- w] | w@(_ : _ : _) <- words "a bc def"]
  print (take 4 [x | x <- [1 ..], x <- [x, -x]])
  print ([() | True], [() | False], [c | ('a', c) <- zip "aba" "xyz"])
