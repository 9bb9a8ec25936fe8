{-# LANGUAGE NoImplicitPrelude #-}
-- | The machine's arrays, which also stand behind @IORef@.
module Freehs.Cells where

import Freehs.Base

data Cells a

foreign import prim "newCells" newCells :: Int -> a -> IO (Cells a)
foreign import prim "readCell" readCell :: Cells a -> Int -> IO a
foreign import prim "writeCell" writeCell :: Cells a -> Int -> a -> IO ()

-- Only for cells that nothing writes any more.
foreign import prim "indexCell" indexCell :: Cells a -> Int -> a

-- Replaces the first cell if it still holds the first value.
foreign import prim "replaceCell" replaceCell :: Cells a -> a -> a -> IO Bool

foreign import prim "same" sameObject :: a -> a -> Bool
