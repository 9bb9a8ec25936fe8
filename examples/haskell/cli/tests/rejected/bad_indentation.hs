main = do
  let a = 1
       b = 2
  print a
