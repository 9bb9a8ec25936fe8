import Data.List (sort, nub)

data Suit = Clubs | Diamonds | Hearts | Spades deriving (Show, Eq, Ord)
data Card = Joker | Card Int Suit | Wild deriving (Show, Eq, Ord)
data Rose a = Rose a (Forest a) deriving (Show, Eq, Ord)
newtype Forest a = Forest [Rose a] deriving (Show, Eq, Ord)

main :: IO ()
main = do
  print (sort [Wild, Card 3 Spades, Joker, Card 3 Clubs, Card 2 Hearts])
  print (nub [Joker, Wild, Joker, Card 1 Clubs, Card 1 Clubs, Card 1 Hearts])
  print (Clubs < Spades, Hearts >= Hearts, max Diamonds Clubs, compare Wild Joker, Joker /= Wild)
  let leaf x = Rose x (Forest [])
  print (compare (Rose 1 (Forest [leaf 2])) (Rose 1 (Forest [leaf 2, leaf 0])), leaf 'a' == leaf 'a')
  print (Card 1 undefined < Card 2 undefined)
