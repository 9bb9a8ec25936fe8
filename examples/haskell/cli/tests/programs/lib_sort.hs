import Data.Function (on)
import Data.List
import Data.Ord

randoms :: [Int]
randoms = map (`mod` 1000) (iterate (\x -> (x * 1103515245 + 12345) `mod` 2147483648) 7)

main :: IO ()
main = do
  let xs = take 400 randoms
      sorted = sort xs
  print (take 12 sorted, and (zipWith (<=) sorted (tail sorted)), sum sorted == sum xs)
  print (sortOn (`mod` 3) (take 15 xs), sortOn Down "haskell", sort "", sort "zyxxw")
  print (sortBy (comparing length <> flip compare) (words "the quick brown fox is at a door"))
  print (sortBy (compare `on` fst) (zip "cbbaab" [1 :: Int ..]))
  print (maximumBy (comparing snd) (zip "abc" "xzz"), minimumBy (comparing snd) (zip "abc" "xxz"))
