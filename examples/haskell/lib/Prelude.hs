{-# LANGUAGE NoImplicitPrelude #-}
-- | What every module imports.
module Prelude
  ( Bool (..), Char, Double, Either (..), FilePath, Float, IO, IOError, Int, Integer, Maybe (..)
  , Ordering (..), Rational, ReadS, ShowS, String, Word
  , Eq (..), Ord (..), Bounded (..), Enum (..), Show (..), Read (..)
  , Num (..), Real (..), Integral (..), Fractional (..), Floating (..), RealFrac (..), RealFloat (..)
  , Semigroup (..), Monoid (..), Functor (..), Applicative (pure, (<*>), (*>), (<*)), Monad (..)
  , MonadFail (..), Traversable (..)
  , Foldable (foldMap, foldr, foldl, foldr1, foldl1, null, length, elem, maximum, minimum, sum, product)
  , id, const, (.), flip, ($), ($!), seq, until, asTypeOf, error, errorWithoutStackTrace, undefined
  , (&&), (||), not, otherwise, fst, snd, curry, uncurry, maybe, either, (<$>), (=<<), mapM_, sequence_
  , subtract, even, odd, gcd, lcm, (^), (^^), fromIntegral, realToFrac
  , map, (++), filter, head, last, tail, init, (!!), reverse, and, or, any, all, concat, concatMap
  , scanl, scanl1, scanr, scanr1, iterate, repeat, replicate, cycle, take, drop, splitAt, takeWhile
  , dropWhile, span, break, notElem, lookup, zip, zip3, zipWith, zipWith3, unzip, unzip3
  , lines, words, unlines, unwords
  , shows, showChar, showString, showParen, reads, readParen, read, lex
  , putChar, putStr, putStrLn, print, getChar, getLine, getContents, interact
  , readFile, writeFile, appendFile, readIO, readLn, ioError, userError
  ) where

import Freehs.Base
import Freehs.Enum
import Freehs.Exception
import Freehs.Float
import Freehs.Foldable
import Freehs.IO
import Freehs.Instances ()
import Freehs.List
import Freehs.Read
import Freehs.Real
import Freehs.Show
import Freehs.ShowFloat ()
import Freehs.Sized
