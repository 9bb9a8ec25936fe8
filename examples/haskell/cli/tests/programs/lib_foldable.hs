import Data.Foldable
import Data.Monoid
import Data.Traversable

data Rose a = Rose a [Rose a] deriving Show

instance Functor Rose where fmap f (Rose x kids) = Rose (f x) (map (fmap f) kids)
instance Foldable Rose where foldMap f (Rose x kids) = f x <> foldMap (foldMap f) kids
instance Traversable Rose where traverse f (Rose x kids) = Rose <$> f x <*> traverse (traverse f) kids

main :: IO ()
main = do
  let rose = Rose 3 [Rose 1 [Rose 4 []], Rose 5 []] :: Rose Int
  print (toList rose, sum rose, product rose, maximum rose, length rose, 4 `elem` rose, foldl (-) 0 rose, foldr1 (-) rose)
  print (foldMap Sum rose, foldMap (Any . even) rose, foldMap (Last . Just) rose, foldMap (Dual . show) rose)
  print (mapAccumR (\n x -> (n + x, n)) 0 rose, traverse (\x -> if x > 0 then Just () else Nothing) rose)
  print (asum [Nothing, Just 'a'], concat (Just "ab"), length ('a', 'b'), sequenceA [(+ 1), (* 2)] (5 :: Int))
  foldrM (\x total -> (x + total) <$ print x) 0 rose >>= print
  for_ (Right 'r' :: Either () Char) print
