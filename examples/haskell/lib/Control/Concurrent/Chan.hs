module Control.Concurrent.Chan
  (Chan, newChan, writeChan, readChan, dupChan, getChanContents, writeList2Chan) where

import Control.Concurrent.MVar
import Freehs.Raise

-- | The two ends of a list whose last link is still empty.
data Chan a = Chan !(MVar (Link a)) !(MVar (Link a)) deriving Eq
newtype Link a = Link (MVar (a, Link a))

newLink :: IO (Link a)
newLink = Link <$> newEmptyMVar

newChan :: IO (Chan a)
newChan = newLink >>= \link -> Chan <$> newMVar link <*> newMVar link

writeChan :: Chan a -> a -> IO ()
writeChan (Chan _ back) x = mask_ $ do
  next <- newLink
  Link end <- takeMVar back
  putMVar end (x, next)
  putMVar back next

readChan :: Chan a -> IO a
readChan (Chan front _) = modifyMVar front (\(Link first) -> (\(x, next) -> (next, x)) <$> readMVar first)

dupChan :: Chan a -> IO (Chan a)
dupChan (Chan _ back) = (`Chan` back) <$> (readMVar back >>= newMVar)

getChanContents :: Chan a -> IO [a]
getChanContents chan = unsafeInterleaveIO ((:) <$> readChan chan <*> getChanContents chan)

writeList2Chan :: Chan a -> [a] -> IO ()
writeList2Chan chan xs = mapM_ (writeChan chan) xs
