main :: IO ()
main = do
  print [0, -0, 0.1, 0.09, 1 / 3, 1234567.8, 1.0e7, 1e21, 1e23, 5.0e-324, 1.7976931348623157e308, 1 / 0, 0 / 0 :: Double]
  print [0.1, 1 / 3, 16777217, 1.0e-45, sqrt 2 :: Float]
  print [(truncate x, round x, floor x, ceiling x) :: (Int, Int, Int, Integer) | x <- [2.5, 3.5, -2.5, -0.4, 1e15 + 0.5 :: Double]]
  print (floor (1e25 :: Double) :: Integer, properFraction (-3.75 :: Double) :: (Int, Double), Just (-1.5 :: Double))
  print (decodeFloat (0.1 :: Double), decodeFloat (1.5 :: Float), encodeFloat 3 (-1075) :: Double, exponent (8 :: Double), significand (8 :: Double))
  print (toRational (0.75 :: Double), fromRational (22 / 7) :: Double, realToFrac (0.1 :: Float) :: Double)
  print ([1, 1.5 .. 3] :: [Double], [0.1 .. 2] :: [Double], isNegativeZero (abs (-0) :: Double), 0 / 0 > (1 :: Double))
