data Colour = R | B deriving Eq
data Tree a = E | T Colour (Tree a) a (Tree a)

instance Foldable Tree where
  foldr _ z E = z
  foldr f z (T _ l x r) = foldr f (f x (foldr f z r)) l

insert :: Ord a => a -> Tree a -> Tree a
insert x tree = T B left root right
  where
    T _ left root right = go tree
    go E = T R E x E
    go node@(T colour l y r) = case compare x y of
      LT -> balance colour (go l) y r
      GT -> balance colour l y (go r)
      EQ -> node

balance :: Colour -> Tree a -> a -> Tree a -> Tree a
balance B (T R (T R a x b) y c) z d = T R (T B a x b) y (T B c z d)
balance B (T R a x (T R b y c)) z d = T R (T B a x b) y (T B c z d)
balance B a x (T R (T R b y c) z d) = T R (T B a x b) y (T B c z d)
balance B a x (T R b y (T R c z d)) = T R (T B a x b) y (T B c z d)
balance colour l x r = T colour l x r

height :: Tree a -> Int
height E = 0
height (T _ l _ r) = 1 + max (height l) (height r)

main :: IO ()
main = do
  let tree = foldr insert E [n * 37 `mod` 1009 | n <- [1 .. 2000 :: Int]]
  print (length tree, height tree, sum tree, take 5 (foldr (:) [] tree))
