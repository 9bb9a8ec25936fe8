data Dual = Dual Double Double deriving Show

instance Num Dual where
  Dual a a' + Dual b b' = Dual (a + b) (a' + b')
  Dual a a' * Dual b b' = Dual (a * b) (a' * b + a * b')
  negate (Dual a a') = Dual (-a) (-a')
  abs d = d * signum d
  signum (Dual a _) = Dual (signum a) 0
  fromInteger n = Dual (fromInteger n) 0

instance Fractional Dual where
  recip (Dual a a') = Dual (1 / a) (-a' / (a * a))
  fromRational r = Dual (fromRational r) 0

data Nat = Z | S Nat deriving (Eq, Ord, Show)

instance Num Nat where
  Z + n = n
  S m + n = S (m + n)
  Z * _ = Z
  S m * n = n + m * n
  fromInteger 0 = Z
  fromInteger n = S (fromInteger (n - 1))

name :: Nat -> String
name 0 = "none"
name 2 = "a pair"
name _ = "some"

main :: IO ()
main = do
  print ((\x -> x ^ 3 - 2.5 * x + 1 / x) (Dual 2 1))
  print (2 * 1 + 1 :: Nat, map name [0, 1, 1 + 1], 3 < let infinity = S infinity in infinity)
