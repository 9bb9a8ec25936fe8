module Data.Array
  ( module Data.Ix, Array, array, listArray, accumArray, (!), bounds, indices, elems, assocs, (//), accum, ixmap
  ) where

import Data.Ix
import Freehs.Cells
import Freehs.Raise (unsafePerformIO)
import Freehs.Show (showsConstructor)

infixl 9 !, //

data Array i e = Array (i, i) !Int !(Cells e)

build :: (i, i) -> Int -> e -> (Cells e -> IO ()) -> Array i e
build ends count initial fill = unsafePerformIO $ do
  cells <- newCells count initial
  fill cells
  return (Array ends count cells)

missing :: e
missing = error "(Array.!): undefined array element"

fillFrom :: Int -> [e] -> Cells e -> IO ()
fillFrom count values cells = go 0 values
  where
    go i list
      | i < count, x : xs <- list = writeCell cells i x >> go (i + 1) xs
      | otherwise = return ()

assign :: Ix i => (i, i) -> [(i, e)] -> Cells e -> IO ()
assign ends pairs cells = mapM_ (\(i, x) -> writeCell cells (index ends i) x) pairs

combine :: Ix i => (e -> a -> e) -> (i, i) -> [(i, a)] -> Cells e -> IO ()
combine f ends pairs cells = mapM_ (\(i, x) -> update (index ends i) x) pairs
  where
    update at x = readCell cells at >>= \old -> writeCell cells at $! f old x

changed :: Array i e -> (Cells e -> IO ()) -> Array i e
changed (Array ends count old) change = build ends count missing (\new -> copy new 0 >> change new)
  where
    copy new i = if i < count then readCell old i >>= writeCell new i >> copy new (i + 1) else return ()

array :: Ix i => (i, i) -> [(i, e)] -> Array i e
array ends pairs = build ends (rangeSize ends) missing (assign ends pairs)

listArray :: Ix i => (i, i) -> [e] -> Array i e
listArray ends values = let count = rangeSize ends in build ends count missing (fillFrom count values)

accumArray :: Ix i => (e -> a -> e) -> e -> (i, i) -> [(i, a)] -> Array i e
accumArray f initial ends pairs = build ends (rangeSize ends) initial (combine f ends pairs)

(!) :: Ix i => Array i e -> i -> e
Array ends _ cells ! i = indexCell cells (index ends i)

bounds :: Array i e -> (i, i)
bounds (Array ends _ _) = ends

indices :: Ix i => Array i e -> [i]
indices a = range (bounds a)

elems :: Array i e -> [e]
elems (Array _ count cells) = [indexCell cells i | i <- [0 .. count - 1]]

assocs :: Ix i => Array i e -> [(i, e)]
assocs a = zip (indices a) (elems a)

(//) :: Ix i => Array i e -> [(i, e)] -> Array i e
a // pairs = changed a (assign (bounds a) pairs)

accum :: Ix i => (e -> a -> e) -> Array i e -> [(i, a)] -> Array i e
accum f a pairs = changed a (combine f (bounds a) pairs)

ixmap :: (Ix i, Ix j) => (i, i) -> (i -> j) -> Array j e -> Array i e
ixmap ends f a = listArray ends [a ! f i | i <- range ends]

refilled :: Array i a -> [b] -> Array i b
refilled (Array ends count _) values = build ends count missing (fillFrom count values)

instance Functor (Array i) where { fmap f a = refilled a (map f (elems a)) }
instance Foldable (Array i) where { foldr f z a = foldr f z (elems a); length (Array _ count _) = count }
instance Traversable (Array i) where { traverse f a = refilled a <$> traverse f (elems a) }
instance (Ix i, Eq e) => Eq (Array i e) where { a == b = assocs a == assocs b }
instance (Ix i, Ord e) => Ord (Array i e) where { compare a b = compare (assocs a) (assocs b) }

instance (Ix i, Show i, Show e) => Show (Array i e) where
  showsPrec context a = showsConstructor "array" [shows (bounds a), shows (assocs a)] (context + 1)
