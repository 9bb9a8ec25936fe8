import Data.Function ((&))

main :: IO ()
main = do
  print (map (+ 1) [1, 2], map (2 ^) [3, 4], map (^ 2) [3, 4])
  print (map (`div` 2) [7, -7], map (100 `div`) [3, 7], map (subtract 1) [1])
  print (map ($ 3) [(+ 1), (* 2), negate], (- 1), (-) 5 2)
  print ((1 + 2 +) 3, (+ 2 * 3) 1, (: []) 'a', ('a' :) "bc")
  print (zipWith (,) [1, 2] "ab", zipWith3 (,,) [1] "a" [True], foldr (:) [] "xy")
  print ([1 .. 10] & filter even & map (* 3) & sum)
  print (((.) . (.)) negate (+) 1 2, (`elem` "aeiou") 'e', (== -1) (-1))
