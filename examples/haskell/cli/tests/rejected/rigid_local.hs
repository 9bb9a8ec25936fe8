outer :: a -> [a]
outer x = [inner]
  where
    inner :: a
    inner = x

main = return ()
