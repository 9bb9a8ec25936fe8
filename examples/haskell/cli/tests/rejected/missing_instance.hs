data Colour = Red | Green

main = do
  putStrLn "colours"
  print Red
