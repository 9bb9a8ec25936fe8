safeDiv :: Int -> Int -> Maybe Int
safeDiv _ 0 = Nothing
safeDiv a b = Just (a `div` b)

firstTwo :: [a] -> Maybe (a, a)
firstTwo xs = do
  a : b : _ <- Just xs
  return (a, b)

validate :: Int -> Either String Int
validate n = do
  (lo, hi) <- Right (0, 10)
  if n < lo then Left "low" else Right ()
  if n > hi then Left "high" else pure (n * 2)

spread :: [Int] -> Int
spread = do
  hi <- maximum
  lo <- minimum
  return (hi - lo)

main :: IO ()
main = do
  print (do { a <- safeDiv 100 5; b <- safeDiv a 0; return (a + b) })
  print (firstTwo "abc", firstTwo "a", map validate [-1, 5, 11], spread [3, 9, 4])
  print $ do
    x <- [1, 2, 3]
    Left y <- [Left 'a', Right (), Left 'b']
    let pair = (x, y)
    [pair | odd x]
  x <- return 1
  x <- return (x + 1)
  print x
