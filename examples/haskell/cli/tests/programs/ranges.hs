data Day = Mon | Tue | Wed | Thu | Fri deriving (Show, Enum, Bounded)

main :: IO ()
main = do
  print ([1 .. 5], [5, 3 .. -2], [3 .. 1], take 3 [10, 20 ..], take 3 [1, 1 .. 1])
  print (['a' .. 'f'], ['a', 'c' .. 'i'], [False ..], [LT ..])
  print ([Tue ..], [Fri, Wed ..], [Mon, Wed .. Fri], [minBound .. maxBound :: Day])
  print ([1.0, 1.5 .. 3.0], [0.5 .. 2.0 :: Double])
  print [maxBound - 1 :: Int ..]
  print (take 2 [2 ^ 64 ..])
