f 0 = 1
g = 2
f n = n

main = return ()
