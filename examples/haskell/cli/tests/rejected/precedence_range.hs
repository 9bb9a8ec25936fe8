main = return ()

infixl 10 +++
a +++ b = a
