import Control.Exception
import Data.Ix

data Colour = Red | Green | Blue deriving (Show, Eq, Ord, Enum, Bounded, Ix)
data Cell = Cell Colour Bool deriving (Show, Eq, Ord, Bounded, Ix)

attempt :: Show a => a -> IO ()
attempt x = (evaluate x >>= print) `catch` \(ErrorCall _) -> putStrLn "error"

main :: IO ()
main = do
  print (succ Red, pred Blue, map fromEnum [Red ..], toEnum 1 :: Colour)
  mapM_ attempt [succ Blue, pred Red, toEnum 3]
  print (minBound :: Cell, maxBound :: Cell)
  print (range (Green, Blue), index (Green, Blue) Blue, inRange (Red, Green) Blue)
  print (range (Cell Green False, maxBound))
  print (index (minBound, maxBound) (Cell Green True), rangeSize (minBound, maxBound :: Cell))
