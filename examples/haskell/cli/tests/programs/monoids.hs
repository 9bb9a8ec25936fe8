import Data.List (sortBy)
import Data.Ord (comparing)

data Stats = Stats { count :: Int, total :: Int, biggest :: Int } deriving Show

instance Semigroup Stats where
  Stats a b c <> Stats x y z = Stats (a + x) (b + y) (max c z)

instance Monoid Stats where
  mempty = Stats 0 0 minBound

fizzBuzz :: Int -> String
fizzBuzz n = maybe (show n) id (rule 3 "Fizz" <> rule 5 "Buzz")
  where rule k word = if n `mod` k == 0 then Just word else Nothing

main :: IO ()
main = do
  print (foldMap (\n -> Stats 1 n n) [3, 9, 2])
  putStrLn (unwords (map fizzBuzz [1 .. 15]))
  print (sortBy (comparing length <> flip compare) (words "to be or not to be that is it"))
  print (mconcat [("a", [1]), ("b", [2, 3])], mconcat [take 1, reverse] "xyz")
