{-# LANGUAGE ExistentialQuantification #-}
data Showable = forall a. Show a => Showable a
data Stream a = forall s. Stream s (s -> Maybe (a, s))
data Number = forall n. (Integral n, Show n) => Number { label :: String, number :: n }

instance Show Showable where
  showsPrec d (Showable x) = showsPrec d x

run :: Stream a -> [a]
run (Stream seed step) = go seed
  where go s = maybe [] (\(x, s') -> x : go s') (step s)

halve :: Number -> String
halve (Number _ 0) = "zero"
halve Number { number = n } = show (n `div` 2)

main :: IO ()
main = do
  print [Showable 1, Showable "two", Showable (Just (Showable (-3.0)))]
  print (run (Stream (0, 1) (\(a, b) -> if a > 30 then Nothing else Just (a, (b, a + b)))))
  print [(label n, halve n) | n <- [Number "a" (0 :: Int), Number "b" (2 ^ 70)]]
