main = return ()

data Pair = Pair (Int Bool) Char
