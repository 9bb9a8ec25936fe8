main = do
  let xs = [1]
  print (ys@xs)
