module Data.Typeable (Typeable, TypeRep, typeOf, cast) where

import Freehs.Base
import Freehs.Exception
