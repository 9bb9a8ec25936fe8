data Person = Person { name :: String, age, shoeSize :: Int } deriving (Show, Eq)

data Shape
  = Circle { centre :: (Int, Int), radius :: Int }
  | Rect { centre :: (Int, Int), width :: Int, height :: Int }
  | Empty
  deriving Show

data Tagged a = Tagged { tag :: String, value :: a } deriving Show

newtype Stack a = Stack { items :: [a] } deriving Show

birthday :: Person -> Person
birthday p@Person { age = n } = p { age = n + 1 }

kind :: Shape -> String
kind Circle {} = "circle"
kind Rect { width = 1, height = h } = "line of " ++ show h
kind _ = "other"

main :: IO ()
main = do
  let ada = Person { shoeSize = 38, name = "Ada", age = 36 }
  print (birthday ada)
  print (ada { name = "Eve" } { age = -1 }, ada == Person "Ada" 36 38)
  let shapes = [Circle (0, 0) 2, Rect (1, 1) 1 4]
  print [s { centre = (9, 9) } | s <- shapes]
  print (map kind (Empty : shapes), map centre shapes)
  print (Tagged "n" (1 :: Int)) { value = "another type" }
  print (Just (Stack "ab") { items = [True] })
  print (name Person { name = "partial" })
