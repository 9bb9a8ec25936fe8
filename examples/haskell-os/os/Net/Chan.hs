-- | A typed channel between two radios. A message arrives whole, once and in order, or its sender
-- gets an error.
module Net.Chan (NetChan, radio, listener, openNetChan, closeNetChan, netSend, netReceive) where

import Control.Concurrent
import Control.Exception
import Control.Monad
import Data.IORef
import Device.Radio
import Failure
import Net.Message
import Process
import Text

data NetChan = NetChan
  { radio :: Radio
  , inbox :: Channel Message
  , -- | The inbox's free places. With none, the chip fills and stops acknowledging.
    room :: QSem
  , listener :: Process
  , -- | The number of the last message. Whoever holds it may send.
    serial :: MVar Int
  , -- | Whether the last packet was acknowledged.
    inStep :: IORef Bool
  }

-- | A part of a long message: this tag, the message's number, the part's, the last part's, and bytes.
partTag :: Byte
partTag = 7

-- | A packet that means nothing.
fillerTag :: Byte
fillerTag = 8

partSize, longest :: Int
partSize = packetSize - 4
longest = 256 * partSize

openNetChan :: Processes -> String -> Config -> IO NetChan
openNetChan table name settings = do
  link <- openRadio settings
  messages <- newChannel
  places <- newQSem 64
  process <- spawn table name (listen link (\message -> send messages message >> waitQSem places))
  NetChan link messages places process <$> newMVar 0 <*> newIORef False

closeNetChan :: NetChan -> IO ()
closeNetChan = kill . listener

-- | Returns once the peer's chip has all of it.
netSend :: NetChan -> Message -> IO ()
netSend chan message = do
  bytes <- either failWith return (encode message)
  when (length bytes > longest) $
    failWith ("the message has " ++ show (length bytes) ++ " bytes, and the most is " ++ show longest)
  bracket (takeMVar (serial chan)) (\number -> putMVar (serial chan) $! (number + 1) `mod` 256) $ \number -> do
    -- A chip drops a packet that has the number and the bytes of the last that it heard, and the
    -- numbers repeat after four. So after a loss, it first hears one that does not matter.
    readIORef (inStep chan) >>= (`unless` deliver [fillerTag])
    mapM_ deliver (split number bytes)
  where
    deliver packet = do
      writeIORef (inStep chan) False
      acknowledged <- sendPacket (radio chan) packet
      unless acknowledged (failWith "the peer does not acknowledge")
      writeIORef (inStep chan) True

netReceive :: NetChan -> IO Message
netReceive chan = mask_ (receive (inbox chan) <* signalQSem (room chan))

split :: Int -> [Byte] -> [Packet]
split number bytes
  | length bytes <= packetSize = [bytes]
  | otherwise = parts 0 bytes
  where
    final = (length bytes - 1) `quot` partSize
    parts _ [] = []
    parts index rest = (partTag : number : index : final : take partSize rest) : parts (index + 1) (drop partSize rest)

-- | Joins parts. A message that lacks one is dropped, and counted as damaged.
listen :: Radio -> (Message -> IO ()) -> IO ()
listen link deliver = go [] []
  where
    -- The header that would continue the message, and the parts so far, last first.
    go :: [Byte] -> [[Byte]] -> IO ()
    go wanted parts = receivePacket link >>= \case
      tag : number : index : final : part
        | tag == partTag && [number, index, final] == wanted -> add number index final (part : parts)
        | tag == partTag && index == 0 -> abandon parts >> add number index final [part]
        | tag == partTag -> spoil >> go [] []
      tag : _ | tag == fillerTag -> abandon parts >> go [] []
      packet -> abandon parts >> finish packet
    add number index final parts
      | index == final = finish (concat (reverse parts))
      | otherwise = go [number, index + 1, final] parts
    finish bytes = maybe spoil deliver (decode bytes) >> go [] []
    abandon parts = unless (null parts) spoil
    spoil = count link (\it -> it {damaged = damaged it + 1})
