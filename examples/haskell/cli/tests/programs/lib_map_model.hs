import Data.List
import qualified Data.Map.Strict as Map

keys :: [Int]
keys = map (\x -> x `div` 65536 `mod` 500) (iterate (\x -> (x * 1103515245 + 12345) `mod` 2147483648) 1)

step :: Map.Map Int Int -> (Int, Int) -> Map.Map Int Int
step m (turn, key) = case turn `mod` 5 of
  0 -> Map.delete key m
  1 -> Map.insertWith (+) key turn m
  2 -> Map.update (\x -> if even x then Nothing else Just (x + 1)) key m
  _ -> Map.insert key turn m

main :: IO ()
main = do
  let m = foldl' step Map.empty (zip [1 .. 1500] keys)
      evens = Map.fromAscList [(k, k) | k <- [0, 2 .. 300]]
      digest = Map.foldlWithKey' (\h k x -> (h * 31 + k * x) `mod` 1000003) 0
  print (Map.size m, map digest [m, Map.union m evens, Map.difference m evens, Map.filter odd m, Map.map (+ 1) m])
  print (unfoldr Map.minViewWithKey m == Map.toList m, take 5 (unfoldr Map.maxView m))
