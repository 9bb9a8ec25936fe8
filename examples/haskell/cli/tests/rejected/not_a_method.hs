data T = T

instance Show T where
  show _ = "T"
  display _ = "T"

main = return ()
