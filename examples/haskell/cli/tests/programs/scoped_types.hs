{-# LANGUAGE ScopedTypeVariables, InstanceSigs, KindSignatures #-}
import Control.Exception

data Proxy (a :: *) = Proxy

class Named a where
  nameOf :: Proxy a -> String

instance Named Int where nameOf _ = "Int"

instance Named a => Named [a] where
  nameOf :: Proxy [a] -> String
  nameOf _ = "[" ++ nameOf (Proxy :: Proxy a) ++ "]"

roundTrip :: forall a. (Read a, Show a) => Proxy a -> String -> String
roundTrip _ text = show parsed
  where
    parsed :: a
    parsed = read text

main :: IO ()
main = do
  putStrLn (nameOf (Proxy :: Proxy [[Int]]))
  putStrLn (roundTrip (Proxy :: Proxy Double) "3")
  n :: Int <- return (2 ^ 63)
  let half :: Double = 1 / 2
  print (n, half, (\(x :: b) -> [x, x] :: [b]) 'x')
  print (1 `div` (0 :: Int)) `catch` \(e :: ArithException) -> print e
