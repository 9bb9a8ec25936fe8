import Data.List
  ( sort
  , srot
  )

main = return ()
