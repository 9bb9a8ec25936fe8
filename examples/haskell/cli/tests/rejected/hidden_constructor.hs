import Counter

main = do
  print start
  print (Counter 3)
