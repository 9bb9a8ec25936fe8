describe :: [Int] -> String
describe [] = "empty"
describe [0] = "just zero"
describe [-1, _] = "minus one first"
describe whole@(x : rest@(y : _))
  | x == y = "repeats in " ++ show whole
  | length rest > 2 = "long"
describe _ = "other"

greet :: String -> Char -> Double -> String
greet "hello" _ _ = "greeting"
greet ('h' : _) 'x' _ = "h and x"
greet "" _ 0.5 = "a half"
greet _ _ (-1.5) = "negative"
greet _ c _ = [c]

big :: Integer -> Bool
big 100000000000000000000 = True
big _ = False

zipBoth :: [a] -> [b] -> String
zipBoth [] _ = "left"
zipBoth _ [] = "right"
zipBoth (_ : as) (_ : bs) = zipBoth as bs

nested :: Maybe (Either Int (Char, [Bool])) -> Int
nested (Just (Left n)) = n
nested (Just (Right ('a', [True, _]))) = 1
nested (Just (Right (_, b : _))) | b = 2
nested _ = 3

main :: IO ()
main = do
  mapM_ (putStrLn . describe) [[], [0], [-1, 5], [2, 2], [1, 2, 3, 4], [1, 2], [9]]
  print [greet "hello" 'a' 0, greet "hi" 'x' 0, greet "" 'q' 0.5, greet "z" 'q' (-1.5), greet "hi" 'y' 1]
  print (big (10 ^ 20), big 7, zipBoth [] undefined, zipBoth "ab" [()])
  print (map nested [Just (Left 9), Just (Right ('a', [True, False])), Just (Right ('b', [True])), Just (Right ('a', [False])), Nothing])
