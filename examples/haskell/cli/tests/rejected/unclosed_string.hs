main = do
  putStrLn "one"
  putStrLn "two
