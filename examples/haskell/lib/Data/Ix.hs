module Data.Ix (Ix (..)) where

import Freehs.Ix
