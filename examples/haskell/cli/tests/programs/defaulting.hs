square x = x * x

limit = 10

scale = 2.5

main :: IO ()
main = do
  print (2 ^ 100, 7 / 2, fromIntegral (length "abc") / 2, truncate 1e10, sqrt 16)
  print (square 3, square 1.5, square (2 ^ 40))
  print (take limit [1 ..], limit * 2 ^ 62, scale)
  let n = 3
      twice f = f . f
  print (replicate n 'x', twice (+ 1) 0, twice (/ 2) 1, twice tail "abc")
  print (show 1 ++ show 1.0, round 2.5, toEnum 65 :: Char, 1 == 1.0)
