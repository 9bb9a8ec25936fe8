class Shape a where
  area, perimeter :: a -> Double
  name :: a -> String
  name _ = "shape"
  describe :: a -> String
  describe x = name x ++ " of area " ++ show (area x)

class (Shape a, Show a) => Solid a where
  volume :: Double -> a -> Double
  volume h x = h * area x

data Square = Square Double deriving Show
data Strip = Strip Double Double

instance Shape Square where
  area (Square s) = s * s
  perimeter (Square s) = 4 * s
  name = const "square"

instance Shape Strip where
  area (Strip a b) = a * b
  perimeter (Strip a b) = 2 * (a + b)

instance Solid Square

instance (Shape a, Shape b) => Shape (a, b) where
  area (a, b) = area a + area b
  perimeter (a, b) = perimeter a + perimeter b
  name (a, b) = name a ++ " and " ++ name b

report :: Solid a => a -> String
report x = show x ++ ": " ++ describe x ++ ", " ++ show (volume 2 x)

main :: IO ()
main = do
  putStrLn (report (Square 3))
  putStrLn (describe (Strip 1 2, (Square 1, Square 2)))
  print (perimeter (Square 1, Strip 1 2))
