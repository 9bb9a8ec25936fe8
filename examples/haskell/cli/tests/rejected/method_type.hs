data T = T

instance Eq T where
  T == T =
    "yes"

main = return ()
