import Data.List

count :: Show a => Int
count = 3

main = return ()
