data P = P { x :: !Int, y :: Int }

origin = P { y = 0 }

main = return ()
