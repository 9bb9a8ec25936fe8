increment :: Int -> Int
increment x y = x + y

main = return ()
