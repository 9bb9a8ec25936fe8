{-# LANGUAGE ExistentialQuantification #-}
data Any = forall a. Any a

open (Any x) = x

main = return ()
