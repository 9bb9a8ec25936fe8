import Control.Exception

edges :: [Int]
edges = [minBound, -4294967296, -1073741825, -1073741824, -7, -1, 1, 2, 1073741823, 1073741824, 4294967295, maxBound]

main :: IO ()
main = do
  mapM_ (\f -> print (sum [f a b * k | (k, (a, b)) <- zip [1 ..] pairs])) [(+), (-), (*), quot, rem, div, mod, max, gcd]
  print (map negate edges, map abs edges, map signum edges)
  print (map (+ 1) edges, map (subtract 1) edges, [compare a 1073741824 | a <- edges])
  print ([maxBound - 1 ..] :: [Int], [minBound + 2, minBound + 1 ..] :: [Int], 3 ^ (40 :: Int) :: Int)
  mapM_ (\x -> try (evaluate x) >>= \r -> print (r :: Either ArithException Int))
    [1 `div` 0, 1 `rem` 0, minBound `quot` (-1), minBound `mod` (-1)]
  where
    pairs = [(a, b) | a <- edges, b <- edges, (a, b) /= (minBound, -1)]
