main = return ()

half (n * 2) = n
