data P = P { x :: Int, name :: String }

rename :: P -> P
rename p = p
  { x = 1
  , name = 'c'
  }

main = return ()
