square :: Int -> Int
square x = x * x

main =
  print (square 2 3)
