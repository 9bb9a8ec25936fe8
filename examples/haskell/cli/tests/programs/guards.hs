import qualified Data.Map as Map

bmi :: Double -> Double -> String
bmi weight height
  | index < low = "under"
  | index < high = "normal"
  | otherwise = "over"
  where
    index = weight / height ^ 2
    (low, high) = (18.5, 25)

addBoth :: Map.Map String Int -> String -> String -> Int
addBoth env a b
  | Just x <- Map.lookup a env, Just y <- Map.lookup b env, let s = x + y, s > 0 = s
  | Just x <- Map.lookup a env = x
addBoth _ _ _ = -1

sign :: Int -> String
sign n = case compare n 0 of
  LT | n < -100 -> "very negative"
  GT | n > 100 -> "very positive"
  EQ -> "zero"
  _ -> "small"

main :: IO ()
main = do
  print (map (`bmi` 1.8) [50, 70, 100])
  let env = Map.fromList [("a", 1), ("b", 2), ("c", -9)]
  print [addBoth env x y | (x, y) <- [("a", "b"), ("a", "c"), ("a", "z"), ("z", "a")]]
  print (map sign [-200, -1, 0, 1, 200])
