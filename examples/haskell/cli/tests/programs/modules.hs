module Main (main) where

import Geometry
import qualified Geometry.Vector as V
import Geometry.Vector (Vector (..), (<+>))
import qualified Data.List as V (sort)

main :: IO ()
main = do
  let v = Vector { dx = 1, dy = 2 } <+> V.scale 2 (V.Vector 1 1) V.<+> zero
  print (v, size v, V.sort [dy v, dx v])
  print (unit, size unit, corners unit)
