-- Operands whose digits are all ones or all zeros reach the rare corrections of long division.
operands :: [Integer]
operands = [s * (2 ^ a - 2 ^ b + c) | s <- [1, -1], a <- [30, 32, 64, 97, 160 :: Int], b <- [0, 31, 63 :: Int], c <- [1, 3]]

digest :: [Integer] -> Integer
digest = foldl (\h x -> (h * 1000003 + x) `mod` (2 ^ (127 :: Int) - 1)) 0

main :: IO ()
main = do
  mapM_ (\f -> print (digest [f a b | a <- operands, b <- operands])) [(+), (-), (*), quot, rem, div, mod, min]
  print (product [1 .. 40 :: Integer], negate (10 ^ (36 :: Int)) :: Integer, gcd (2 ^ (100 :: Int)) (6 ^ (50 :: Int)) :: Integer)
  print (map fromInteger (take 30 operands) :: [Int])
  print (123456789012345678901234567890 `divMod` (-9876543210987654321 :: Integer))
  print (map fromInteger [2 ^ (53 :: Int) + 1, 10 ^ (22 :: Int), -(3 ^ (30 :: Int))] :: [Double])
