main = do
    putStrLn "a"
  putStrLn "b"
