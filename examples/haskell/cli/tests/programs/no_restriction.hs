{-# LANGUAGE NoMonomorphismRestriction #-}
plus = (+)
display = show

main = do
  let three = 3
  print (plus 1 (three :: Int), plus 0.5 three)
  putStrLn (display 'a' ++ display [()])
