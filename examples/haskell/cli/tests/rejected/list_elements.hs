names =
  [ "a"
  , 'b'
  , "c"
  ]

main = print names
