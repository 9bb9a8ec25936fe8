plus = (+)

small = plus (1 :: Int) 2
large = plus (1.5 :: Double) 2

main = print (small, large)
