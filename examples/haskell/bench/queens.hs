queens :: Int -> [[Int]]
queens size = place size
  where
    place 0 = [[]]
    place row = [column : others | others <- place (row - 1), column <- [1 .. size], safe column others]
    safe column others = and [column /= c && abs (column - c) /= d | (d, c) <- zip [1 ..] others]

main :: IO ()
main = print (length (queens 10))
