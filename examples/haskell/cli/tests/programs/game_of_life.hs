import Data.List (group, sort)

type Cell = (Int, Int)

neighbours :: Cell -> [Cell]
neighbours (x, y) = [(x + dx, y + dy) | dx <- [-1 .. 1], dy <- [-1 .. 1], (dx, dy) /= (0, 0)]

step :: [Cell] -> [Cell]
step cells =
  [ cell
  | run@(cell : _) <- group . sort $ concatMap neighbours cells
  , length run == 3 || length run == 2 && cell `elem` cells
  ]

render :: [Cell] -> String
render cells = unlines [[if (x, y) `elem` cells then '#' else '.' | x <- [0 .. 7]] | y <- [0 .. 6]]

main :: IO ()
main = putStr . render $ iterate step [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)] !! 14
