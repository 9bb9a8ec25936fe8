main = do
  let add a b = a + b :: Int
  print (add 1)
