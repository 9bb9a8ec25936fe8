normalise :: String -> String
normalise text =
  show (read text)

main = putStrLn (normalise "1")
