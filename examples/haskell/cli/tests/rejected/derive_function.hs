data Handler = Handler (Int -> Int)
  deriving Eq

main = return ()
