module Control.Concurrent.MVar
  ( MVar, newEmptyMVar, newMVar, takeMVar, putMVar, readMVar, swapMVar, tryTakeMVar, tryPutMVar
  , tryReadMVar, isEmptyMVar, withMVar, modifyMVar, modifyMVar_
  ) where

import Freehs.Cells (sameObject)
import Freehs.Raise

data MVar a

foreign import prim "newMVar" newEmptyMVar :: IO (MVar a)
foreign import prim "takeMVar" takeMVar :: MVar a -> IO a
foreign import prim "putMVar" putMVar :: MVar a -> a -> IO ()
foreign import prim "readMVar" readMVar :: MVar a -> IO a
foreign import prim "tryTakeMVar" tryTakeMVar :: MVar a -> IO (Maybe a)
foreign import prim "tryPutMVar" tryPutMVar :: MVar a -> a -> IO Bool
foreign import prim "tryReadMVar" tryReadMVar :: MVar a -> IO (Maybe a)

instance Eq (MVar a) where { (==) = sameObject }

newMVar :: a -> IO (MVar a)
newMVar x = newEmptyMVar >>= \box -> box <$ putMVar box x

isEmptyMVar :: MVar a -> IO Bool
isEmptyMVar box = null <$> tryReadMVar box

swapMVar :: MVar a -> a -> IO a
swapMVar box new = mask_ (takeMVar box <* putMVar box new)

withMVar :: MVar a -> (a -> IO b) -> IO b
withMVar box = bracket (takeMVar box) (putMVar box)

modifyMVar :: MVar a -> (a -> IO (a, b)) -> IO b
modifyMVar box change = mask $ \restore -> do
  old <- takeMVar box
  (new, result) <- restore (change old >>= evaluate) `onException` putMVar box old
  result <$ putMVar box new

modifyMVar_ :: MVar a -> (a -> IO a) -> IO ()
modifyMVar_ box change = modifyMVar box (fmap (\new -> (new, ())) . change)
