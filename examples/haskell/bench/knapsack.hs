-- Dynamic programming in a lazy two-dimensional array.
import Data.Array

best :: Int -> Array Int (Int, Int) -> Int
best room items = table ! (count, room)
  where
    count = snd (bounds items)
    ends = ((0, 0), (count, room))
    table = listArray ends (map cell (range ends))
    cell (0, _) = 0
    cell (i, left)
      | weight > left = table ! (i - 1, left)
      | otherwise = max (table ! (i - 1, left)) (worth + table ! (i - 1, left - weight))
      where
        (weight, worth) = items ! i

main :: IO ()
main = print (sum [best room (listArray (1, 30) [(n * 37 `mod` 41 + 1, n * 53 `mod` 97) | n <- [1 ..]]) | room <- [100 .. 140]])
