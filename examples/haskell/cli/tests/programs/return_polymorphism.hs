class Default a where
  def :: a

instance Default Int where def = 0
instance Default Bool where def = True
instance Default [a] where def = []
instance (Default a, Default b) => Default (a, b) where def = (def, def)
instance Default b => Default (a -> b) where def = const def

class Summing r where
  collect :: Int -> r

instance Summing Int where collect = id
instance (Integral a, Summing r) => Summing (a -> r) where
  collect total x = collect (total + fromIntegral x)

everything :: (Enum a, Bounded a) => [a]
everything = [minBound ..]

main :: IO ()
main = do
  print (def :: (Int, (Bool, String)))
  print (def 'x' () :: Int)
  print (collect 0 (1 :: Int) (2 :: Integer) (3 :: Int) :: Int)
  print (everything :: [Ordering], mempty :: (String, [Int]), read "[1,2]" ++ [3 :: Int])
