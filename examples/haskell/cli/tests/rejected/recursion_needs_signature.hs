data Nested a = Flat a | Nest (Nested [a])

depth (Flat _) = 0 :: Int
depth (Nest n) = 1 + depth n

main = return ()
