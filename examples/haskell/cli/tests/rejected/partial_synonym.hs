type Pair a = (a, a)
newtype Wrap f = Wrap (f Int)

unwrap :: Wrap Pair -> Int
unwrap _ = 0

main = return ()
