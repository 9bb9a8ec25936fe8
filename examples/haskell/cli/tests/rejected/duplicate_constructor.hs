data A = One | Two
data B = Two | Three

main = return ()
