{-# LANGUAGE LambdaCase, MultiWayIf, TupleSections, NumericUnderscores, BinaryLiterals, EmptyCase #-}
data Void

absurd :: Void -> a
absurd v = case v of {}

size :: Int -> String
size n = if | n < 0 -> "negative"
            | n < 1_000 -> if | even n -> "small and even"
                              | n == 1 -> "one"
                              | otherwise -> "small"
            | otherwise -> "large"

main :: IO ()
main = do
  print (map size [-1, 2, 1, 3, 1_000_000])
  print (map (,True) "ab", map (0,,'z') [1.5], (,2,) 1 3, 0b1010, 0xff_ff)
  return (Right 3) >>= \case
    Left v -> absurd v
    Right n | n > 5 -> putStrLn "big"
            | otherwise -> print n
