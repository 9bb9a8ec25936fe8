data Colour = Red

instance Functor Colour

main = return ()
