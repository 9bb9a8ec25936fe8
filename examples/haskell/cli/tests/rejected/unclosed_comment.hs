main = return ()

{- a comment {- nested -}
more
