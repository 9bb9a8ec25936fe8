double x = x + x

selfApply f = f f

main = return ()
