{-# LANGUAGE NoImplicitPrelude #-}
-- | Array indices.
module Freehs.Ix where

import Freehs.Base
import Freehs.Enum
import Freehs.Instances ()

class Ord a => Ix a where
  range :: (a, a) -> [a]
  index :: (a, a) -> a -> Int
  inRange :: (a, a) -> a -> Bool
  rangeSize :: (a, a) -> Int
  rangeSize ends@(_, high) = if inRange ends high then index ends high + 1 else 0

indexError :: a
indexError = error "Error in array index"

tagRange :: (a, a) -> [a]
tagRange (low, high) = unsafeCoerce (countUp (constructorTag low) (constructorTag high))

tagIndex :: (a, a) -> a -> Int
tagIndex (low, high) i = index (constructorTag low, constructorTag high) (constructorTag i)

tagInRange :: (a, a) -> a -> Bool
tagInRange (low, high) i = primAtMost low i && primAtMost i high

instance Ix Int where
  range (low, high) = countUp low high
  index ends@(low, _) i = if inRange ends i then i - low else indexError
  inRange = tagInRange

instance Ix Integer where
  range (low, high) = countUp low high
  index ends@(low, _) i = if inRange ends i then fromInteger (i - low) else indexError
  inRange = tagInRange

instance Ix Char where { range = tagRange; index = tagIndex; inRange = tagInRange }
instance Ix Bool where { range = tagRange; index = tagIndex; inRange = tagInRange }
instance Ix Ordering where { range = tagRange; index = tagIndex; inRange = tagInRange }
instance Ix () where { range = tagRange; index = tagIndex; inRange = tagInRange }

instance (Ix a, Ix b) => Ix (a, b) where
  range ((a, b), (a', b')) = [(i, j) | i <- range (a, a'), j <- range (b, b')]
  index ((a, b), (a', b')) (i, j) = index (a, a') i * rangeSize (b, b') + index (b, b') j
  inRange ((a, b), (a', b')) (i, j) = inRange (a, a') i && inRange (b, b') j

instance (Ix a, Ix b, Ix c) => Ix (a, b, c) where
  range (low, high) = [(i, j, k) | ((i, j), k) <- range (nested low, nested high)]
  index (low, high) i = index (nested low, nested high) (nested i)
  inRange (low, high) i = inRange (nested low, nested high) (nested i)

nested :: (a, b, c) -> ((a, b), c)
nested (i, j, k) = ((i, j), k)
