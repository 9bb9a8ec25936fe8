import qualified Data.Char as C

main = do
  print (C.ord 'a')
  print (ord 'b')
