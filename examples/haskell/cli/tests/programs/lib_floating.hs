import Text.Printf

main :: IO ()
main = do
  mapM_ (\f -> printf "%.9f " (f (0.6 :: Double)))
    [exp, log, sqrt, sin, cos, tan, asin, acos, atan, sinh, cosh, tanh, asinh, acosh . (+ 1), atanh, (** 2.5), logBase 2, (^^ (-3 :: Int))]
  putStrLn ""
  print [atan2 y x | y <- [1, 0, -1], x <- [1, 0, -1 :: Double]]
  print (pi :: Float, scaleFloat 3 (1.5 :: Double), isInfinite (exp 1000 :: Double), isDenormalized (1e-310 :: Double))
