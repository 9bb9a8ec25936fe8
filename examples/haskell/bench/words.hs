-- Counts made-up words in a Data.Map, and sorts them by frequency.
import Data.Char
import Data.List
import qualified Data.Map as Map

randoms :: [Int]
randoms = iterate (\x -> (x * 75 + 74) `mod` 65537) 1

text :: String
text = [if r `mod` 4 == 0 then ' ' else chr (65 + r `div` 7 `mod` 12) | r <- take 150000 randoms]

main :: IO ()
main = do
  let counts = foldl' (\m w -> Map.insertWith (+) (map toLower w) (1 :: Int) m) Map.empty (words text)
      ranked = sortBy (\(v, m) (w, n) -> compare (n, v) (m, w)) (Map.toList counts)
  print (Map.size counts, take 3 ranked, last ranked)
