infixl 6 ^+^
infixl 7 *^

class Eq v => Space v where
  infix 4 ~=
  origin :: v
  (^+^) :: v -> v -> v
  (*^) :: Int -> v -> v
  0 *^ _ = origin
  n *^ v = v ^+^ (n - 1) *^ v
  (~=) :: v -> v -> Bool
  a ~= b = a == b

instance Space Int where
  origin = 0
  (^+^) = (+)

instance (Space a, Space b) => Space (a, b) where
  origin = (origin, origin)
  (a, b) ^+^ (c, d) = (a ^+^ c, b ^+^ d)

newtype Caseless = Caseless String

instance Eq Caseless where
  Caseless a /= Caseless b = map fold a /= map fold b
    where fold c = fromEnum c `mod` 32

main :: IO ()
main = do
  let v = (1, (2, 3)) :: (Int, (Int, Int))
  print (3 *^ v ^+^ v, 2 *^ v ~= v ^+^ v, Caseless "Ab" == Caseless "aB")
