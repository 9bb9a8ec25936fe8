import Prelude hiding (lookup, (>>=), map, Maybe (..))
import qualified Prelude as P

data Maybe a = Nothing | Just a | Perhaps deriving Show

map :: Int
map = 3

(>>=) :: Int -> Int -> Int
(>>=) = (+)

filter :: String
filter = "mine"

main :: IO ()
main = do
  x <- return (map >>= 4)
  let negate = (+ 100)
      enumFromTo _ _ = []
      as = 1; hiding = 2; qualified = 3; forall = 4
  print (x, -x, negate x, [1 .. 3], as + hiding + qualified + forall)
  print (Just 1, P.Just 2, P.map (P.+ 1) [1], Main.filter, P.filter odd [1, 2])
  let f x = let x' = x + 1 in \x -> x * x'
  print (f 1 10)
