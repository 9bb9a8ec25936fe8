-- Local functions whose callers agree on some dictionaries and not on others.
main :: IO ()
main = do
  let pair a b = show (a + 1) ++ show b
      viaChar c = pair (1 :: Int) (c :: Char)
      viaBool b = pair (2 :: Int) (b :: Bool)
      count n x = if n == 0 then [x] else x : count (n - 1) x
      flipped b a = show b ++ show (a + 1)
      first c = flipped (c :: Char) (1 :: Int)
      second b = flipped (b :: Bool) (2 :: Int)
  mapM_ putStrLn [viaChar 'a', viaChar 'b', viaBool True, viaBool False, first 'c', first 'd', second True, second False]
  print (count (2 :: Int) 'x', count (1 :: Int) True, count (1 :: Double) ())
