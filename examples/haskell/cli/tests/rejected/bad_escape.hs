main = do
  putStrLn "fine"
  putStrLn "C:\qux"
