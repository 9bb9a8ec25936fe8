{-# LANGUAGE DeriveFunctor, DeriveFoldable, DeriveTraversable #-}
data Tree a = Leaf | Node (Tree a) a (Tree a) deriving (Show, Functor, Foldable, Traversable)
data Table k a = Table k [(a, k, Maybe a)] deriving (Show, Functor, Foldable, Traversable)
newtype Reader r a = Reader (r -> a) deriving Functor

main :: IO ()
main = do
  let tree = Node (Node Leaf 1 Leaf) 2 (Node Leaf 3 Leaf)
      table = Table 'k' [(1, 'a', Just 2), (3, 'b', Nothing)]
      Reader run = fmap show (Reader (+ 1))
  print (fmap (* 2) tree, sum tree, length tree, maximum tree, 2 `elem` tree)
  print (traverse (\x -> if x > 0 then Just (x + 1) else Nothing) tree)
  mapM print table >>= print
  print (fmap negate table, foldr (:) [] table, run 41)
