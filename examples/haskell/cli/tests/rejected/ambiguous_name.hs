lookup :: Int -> Int
lookup = id

main =
  print (lookup 1)
