f 0 = helper
f n = n
  where helper = 1

main = print (f 0)
