main = do
  putStrLn "a"
  x = 5
  print x
