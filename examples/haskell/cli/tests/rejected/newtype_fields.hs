main = return ()

newtype Pair = Pair Int Int
