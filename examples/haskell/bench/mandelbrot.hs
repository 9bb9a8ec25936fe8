-- Floating-point arithmetic on a data type with a Num instance.
data Complex = Complex !Double !Double deriving (Eq, Show)

instance Num Complex where
  Complex a b + Complex c d = Complex (a + c) (b + d)
  Complex a b * Complex c d = Complex (a * c - b * d) (a * d + b * c)
  negate (Complex a b) = Complex (negate a) (negate b)
  abs z = Complex (sqrt (norm z)) 0
  signum z@(Complex a b) = Complex (a / sqrt (norm z)) (b / sqrt (norm z))
  fromInteger n = Complex (fromInteger n) 0

norm :: Complex -> Double
norm (Complex a b) = a * a + b * b

escape :: Complex -> Int
escape c = length (takeWhile ((< 4) . norm) (take 100 (iterate (\z -> z * z + c) 0)))

main :: IO ()
main = print (sum [escape (Complex (fromIntegral x / 64) (fromIntegral y / 64)) | x <- [-128 .. 32 :: Int], y <- [-64 .. 64 :: Int]])
