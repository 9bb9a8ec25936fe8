class Container f where
  empty :: f a
  insert :: a -> f a -> f a
  toList :: f a -> [a]
  render :: Show a => f a -> String
  render = unwords . map show . toList

newtype Stack a = Stack [a]
data Queue a = Queue [a] [a]

instance Container Stack where
  empty = Stack []
  insert x (Stack xs) = Stack (x : xs)
  toList (Stack xs) = xs

instance Container Queue where
  empty = Queue [] []
  insert x (Queue front back) = Queue front (x : back)
  toList (Queue front back) = front ++ reverse back

newtype Compose f g a = Compose (f (g a))

instance (Functor f, Functor g) => Functor (Compose f g) where
  fmap f (Compose x) = Compose (fmap (fmap f) x)

fill :: Container f => [a] -> f a
fill = foldl (flip insert) empty

main :: IO ()
main = do
  putStrLn (render (fill [1, 2, 3] :: Stack Int))
  putStrLn (render (fill "abc" :: Queue Char))
  let Compose result = fmap (+ 1) (Compose [Just 1, Nothing])
  print result
