infixr 5 +++
infixl 6 `minus`
infix 4 ===
infixr 8 ^^^

(+++) :: String -> String -> String
a +++ b = "(" ++ a ++ b ++ ")"

minus :: Int -> Int -> Int
minus = (-)

(===) :: Int -> Int -> Bool
x === y = x == y

(^^^) :: Int -> Int -> Int
(^^^) = (^)

(f `on2` g) x y = f (g x) (g y)

main :: IO ()
main = do
  putStrLn ("a" +++ "b" +++ "c")
  print (10 `minus` 3 `minus` 2, 2 ^^^ 3 ^^^ 2, 1 + 2 === 3)
  print (- 2 ^ 2, - 5 `mod` 3, (-5) `mod` 3, 1 == -1, negate 3 * 2)
  let infixr 0 #
      a # b = a - b
      a % b = a - b
  print (10 # 4 # 3, 10 % 4 % 3, 2 * 3 % 1)
  print (((+) `on2` length) "ab" "cde")
