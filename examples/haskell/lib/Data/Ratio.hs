module Data.Ratio (Ratio, Rational, (%), numerator, denominator) where

import Freehs.Real
