module Geometry (module Geometry.Vector, Sized (..), Polygon, unit, corners) where

import Geometry.Vector (zero)
import qualified Geometry.Vector as Vector

class Sized a where
  size :: a -> Double

newtype Polygon = Polygon [Vector.Vector] deriving Show

instance Sized Vector.Vector where
  size (Vector.Vector x y) = sqrt (x * x + y * y)

instance Sized Polygon where
  size (Polygon sides) = sum (map size sides)

unit = Polygon [zero, Vector.Vector 0 1]

corners (Polygon sides) = length sides
