import Control.Exception
import Data.Array

distance :: String -> String -> Int
distance a b = table ! (length a, length b)
  where
    table = array ends [(at, cost at) | at <- range ends]
    ends = ((0, 0), (length a, length b))
    cost (i, 0) = i
    cost (0, j) = j
    cost (i, j) = minimum [table ! (i - 1, j) + 1, table ! (i, j - 1) + 1, table ! (i - 1, j - 1) + fromEnum (a !! (i - 1) /= b !! (j - 1))]

main :: IO ()
main = do
  let letters = listArray (-1, 2 :: Int) "abcd"
  print (distance "kitten" "sitting", letters // [(0, 'x')], letters, Just (fmap succ letters))
  print (accumArray (+) 0 ('a', 'e') [(c, 1 :: Int) | c <- "abacabed"], ixmap (1, 2 :: Int) (subtract 1) letters)
  print (length letters, maximum letters, listArray (1, 0 :: Int) "", range ((False, 'a', 0 :: Int), (True, 'b', 0)))
  mapM_ (\c -> print c `catch` \(ErrorCall _) -> putStrLn "refused") [letters ! 3, letters ! (-2), listArray (0, 1 :: Int) "a" ! 1]
