type Name = String
type Table v = [(Name, v)]
type Parser a = String -> Maybe (a, String)
type Pair a = (a, a)
type List = []
type Grid = List (List Cell)
data Cell = Dead | Alive deriving (Show, Eq)

find :: Name -> Table v -> Maybe v
find = lookup

item :: Parser Char
item "" = Nothing
item (c : cs) = Just (c, cs)

swap :: Pair a -> (,) a a
swap (a, b) = (b, a)

alive :: (->) Grid Int
alive = length . filter (== Alive) . concat

main :: IO ()
main = print (find "b" [("a", 1), ("b", 2)], item "xy", swap (1, 2), alive [[Dead, Alive], [Alive]])
