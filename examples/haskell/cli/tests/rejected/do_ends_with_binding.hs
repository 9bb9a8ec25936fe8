main = do
  putStrLn "name?"
  name <- getLine
