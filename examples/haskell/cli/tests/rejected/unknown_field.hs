data A = A { x :: Int }
data B = B { y :: Int }

main = print (x A { y = 1 })
