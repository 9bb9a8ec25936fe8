module Data.IORef
  ( IORef, newIORef, readIORef, writeIORef, modifyIORef, modifyIORef', atomicModifyIORef
  , atomicModifyIORef', atomicWriteIORef
  ) where

import Freehs.Cells

newtype IORef a = IORef (Cells a)

instance Eq (IORef a) where { (==) = sameObject }

newIORef :: a -> IO (IORef a)
newIORef x = IORef <$> newCells 1 x

readIORef :: IORef a -> IO a
readIORef (IORef cells) = readCell cells 0

writeIORef, atomicWriteIORef :: IORef a -> a -> IO ()
writeIORef (IORef cells) x = writeCell cells 0 x
atomicWriteIORef = writeIORef

modifyIORef, modifyIORef' :: IORef a -> (a -> a) -> IO ()
modifyIORef ref f = readIORef ref >>= writeIORef ref . f
modifyIORef' ref f = readIORef ref >>= \old -> writeIORef ref $! f old

atomicModifyIORef, atomicModifyIORef' :: IORef a -> (a -> (a, b)) -> IO b
atomicModifyIORef ref@(IORef cells) f = do
  old <- readIORef ref
  let pair = f old
  replaced <- replaceCell cells old (fst pair)
  if replaced then (case pair of (_, result) -> return result) else atomicModifyIORef ref f
atomicModifyIORef' ref f = do
  (new, result) <- atomicModifyIORef ref (\old -> let pair = f old in (fst pair, pair))
  new `seq` (return $! result)
