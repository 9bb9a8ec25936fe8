import Control.Monad ((>=>))

data Tree a = Nil | Node (Tree a) a (Tree a) deriving Show
data Crumb a = WentLeft a (Tree a) | WentRight (Tree a) a
type Zipper a = (Tree a, [Crumb a])

left, right, up :: Zipper a -> Maybe (Zipper a)
left (Node l x r, crumbs) = Just (l, WentLeft x r : crumbs)
left _ = Nothing
right (Node l x r, crumbs) = Just (r, WentRight l x : crumbs)
right _ = Nothing
up (tree, crumb : crumbs) = Just (rebuilt, crumbs)
  where rebuilt = case crumb of { WentLeft x r -> Node tree x r; WentRight l x -> Node l x tree }
up _ = Nothing

top :: Zipper a -> Tree a
top z = maybe (fst z) top (up z)

main :: IO ()
main = do
  let tree = Node (Node Nil 'a' Nil) 'b' Nil
      plant x (_, crumbs) = Just (Node Nil x Nil, crumbs)
  print (top <$> (left >=> right >=> plant 'z') (tree, []))
  print (top <$> (right >=> right) (tree, []))
