import Data.List (group, insertBy, sort, sortOn)
import Data.Ord (comparing)

data Tree = Leaf { weight :: Int, symbol :: Char } | Node { weight :: Int, left, right :: Tree }

build :: String -> Tree
build = combine . sortOn weight . map (\run -> Leaf (length run) (head run)) . group . sort
  where
    combine [tree] = tree
    combine (a : b : rest) = combine (insertBy (comparing weight) (Node (weight a + weight b) a b) rest)

codes :: Tree -> [(Char, String)]
codes Leaf { symbol = c } = [(c, "")]
codes node = [(c, bit : code) | (bit, side) <- zip "01" [left, right], (c, code) <- codes (side node)]

decode :: Tree -> String -> String
decode root = go root
  where
    go (Leaf _ c) bits = c : if null bits then "" else go root bits
    go node (b : bits) = go ((if b == '0' then left else right) node) bits

main :: IO ()
main = do
  let text = "abracadabra alakazam"
      tree = build text
      Just bits = concat <$> mapM (`lookup` codes tree) text
  print (sort (codes tree))
  putStrLn bits
  putStrLn (decode tree bits)
