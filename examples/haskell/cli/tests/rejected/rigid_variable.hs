convert :: a -> b
convert x =
  x

main = return ()
