main :: IO ()
main = do
  line <- getLine
  n <- lookup line [("a", 'b')]
  print n
