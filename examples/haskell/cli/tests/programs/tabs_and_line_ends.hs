module Main where

-- A tab moves to the next multiple of eight, so these bindings line up.
total = a + b + c
  where	a = 1
        b = 2
    	c = 3

main = do
	print total
        putStrLn "a gap \
	\over a line end"
	case total of
		6 -> putStrLn "six"
	        _ -> return ()