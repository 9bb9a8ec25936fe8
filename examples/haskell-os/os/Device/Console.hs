-- | The UART. The keyboard process sleeps until the receive interrupt has brought bytes; it queues
-- them for the foreground thread, and throws 'UserInterrupt' to that thread for Ctrl-C.
module Device.Console
  ( writeBytes, write, writeLine, freshLine
  , Keyboard, newKeyboard, runKeyboard, takeForeground, requireForeground, readKey
  ) where

import Channel
import Control.Concurrent
import Control.Exception
import Control.Monad
import Data.IORef
import Failure
import Text

foreign import ccall "console.write" writeBytes :: [Byte] -> IO ()
foreign import ccall "console.atLineStart" atLineStart :: IO Bool

-- | Waits for some. None is the end of input.
foreign import ccall "console.read" readBytes :: IO [Byte]

-- | A piece at a time, so that other threads and Ctrl-C get a turn in a long text.
write :: String -> IO ()
write text = case splitAt 256 text of
  (piece, rest) -> writeBytes (encodeUtf8 piece) >> unless (null rest) (write rest)

writeLine :: String -> IO ()
writeLine text = write (text ++ "\n")

-- | Ends the line, if there is anything on it.
freshLine :: IO ()
freshLine = atLineStart >>= (`unless` write "\n")

data Keyboard = Keyboard
  { -- | Runs of bytes as they came. An empty one is the end of input.
    typed :: Channel [Byte]
  , -- | What is left of the run that is being read.
    unread :: IORef [Byte]
  , afterReturn :: IORef Bool
  , foreground :: IORef (Maybe ThreadId)
  }

newKeyboard :: IO Keyboard
newKeyboard = Keyboard <$> newChannel <*> newIORef [] <*> newIORef False <*> newIORef Nothing

runKeyboard :: Keyboard -> IO ()
runKeyboard keyboard = do
  bytes <- readBytes
  if null bytes
    then send (typed keyboard) [] >> forever (threadDelay maxBound)
    else deliver bytes >> runKeyboard keyboard
  where
    deliver bytes = do
      let (keys, rest) = break (== 3) bytes
      unless (null keys) (send (typed keyboard) keys)
      unless (null rest) $ do
        readIORef (foreground keyboard) >>= mapM_ (`throwTo` UserInterrupt)
        deliver (drop 1 rest)

-- | Makes this the thread that reads keys and gets Ctrl-C.
takeForeground :: Keyboard -> IO ()
takeForeground keyboard = myThreadId >>= writeIORef (foreground keyboard) . Just

requireForeground :: Keyboard -> IO ()
requireForeground keyboard = do
  me <- myThreadId
  owner <- readIORef (foreground keyboard)
  when (owner /= Just me) (failWith "a background process cannot read the keyboard")

-- | 'Nothing' is the end of input. CR, LF and CRLF are each one newline.
readKey :: Keyboard -> IO (Maybe Char)
readKey keyboard = do
  requireForeground keyboard
  first <- readByte keyboard
  wasReturn <- readIORef (afterReturn keyboard)
  writeIORef (afterReturn keyboard) (first == Just 13)
  case first of
    Just 10 | wasReturn -> readKey keyboard
    Just 13 -> return (Just '\n')
    _ -> forM first (\byte -> head . decodeUtf8 . (byte :) <$> following (sequenceLength byte - 1))
  where
    following :: Int -> IO [Byte]
    following 0 = return []
    following count = readByte keyboard >>= \case
      Just byte | byte >= 0x80 && byte < 0xc0 -> (byte :) <$> following (count - 1)
      other -> [] <$ forM_ other (\byte -> modifyIORef (unread keyboard) (byte :))

readByte :: Keyboard -> IO (Maybe Byte)
readByte keyboard = mask_ $ do
  left <- readIORef (unread keyboard)
  bytes <- if null left then receive (typed keyboard) else return left
  case bytes of
    [] -> Nothing <$ send (typed keyboard) []
    byte : rest -> Just byte <$ writeIORef (unread keyboard) rest
