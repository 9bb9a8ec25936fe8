isEmpty :: [a] -> Bool
isEmpty [] = True
isEmpty Nothing = False

main = return ()
