main = do
  putStrLn "one"
  putStrLn 2
