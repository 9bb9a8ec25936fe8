import Control.Exception
import Data.Ratio

main :: IO ()
main = do
  print (sum [1 % n | n <- [1 .. 30]] :: Rational, 3 % (-6) :: Ratio Int, Just (1 % 2 :: Rational), 0.125 :: Rational)
  print (map round [5 % 2, 7 % 2, (-5) % 2 :: Rational] :: [Int], floor (-1 % 3 :: Rational) :: Int, recip (-2 % 3) :: Rational)
  print (numerator (6 % 4 :: Rational), denominator (6 % 4 :: Rational), [1, 3 % 2 .. 3] :: [Rational], 1 % 3 < (1 % 2 :: Rational))
  try (evaluate (1 % 0 :: Rational)) >>= \r -> print (r :: Either ArithException Rational)
