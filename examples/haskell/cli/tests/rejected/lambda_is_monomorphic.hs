both f =
  ( f 'a'
  , f True
  )

main = return ()
