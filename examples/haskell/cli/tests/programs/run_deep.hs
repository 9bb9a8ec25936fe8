import Control.Exception

data Peano = Zero | Next Peano

size :: Peano -> Int
size Zero = 0
size (Next n) = 1 + size n

main :: IO ()
main = do
  let n = 300000 :: Int
  print (foldr (+) 0 [1 .. n], size (iterate Next Zero !! n), iterate (+ 1) 0 !! n :: Int)
  print (foldr (.) id (replicate n succ) (0 :: Int), length (foldl (flip (:)) [] [1 .. n]))
  mapM return [1 .. n] >>= print . last
  try (evaluate (foldr (+) (throw Overflow) [1 .. n])) >>= \r -> print (r :: Either ArithException Int)
