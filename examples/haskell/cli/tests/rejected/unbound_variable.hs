main = do
  let total = 3
  print totl
