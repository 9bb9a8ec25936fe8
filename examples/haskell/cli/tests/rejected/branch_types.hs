pick :: Bool -> Char
pick b =
  if b
    then 'y'
    else "n"

main = print (pick True)
