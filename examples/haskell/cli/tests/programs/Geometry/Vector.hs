module Geometry.Vector where

infixl 6 <+>

data Vector = Vector { dx, dy :: Double } deriving (Eq, Show)

zero :: Vector
zero = Vector 0 0

(<+>) :: Vector -> Vector -> Vector
Vector a b <+> Vector c d = Vector (a + c) (b + d)

scale :: Double -> Vector -> Vector
scale k (Vector a b) = Vector (k * a) (k * b)
