main = return ()

size :: Strng -> Int
size = length
