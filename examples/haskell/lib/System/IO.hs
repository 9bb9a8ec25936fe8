module System.IO
  ( IO, FilePath, Handle, IOMode (..), BufferMode (..), stdin, stdout, stderr, openFile, withFile
  , hClose, hFlush, hSetBuffering, hPutChar, hPutStr, hPutStrLn, hPrint, hGetChar, hGetLine
  , hGetContents, hLookAhead, hIsEOF, isEOF, putChar, putStr, putStrLn, print, getChar, getLine
  , getContents, interact, readFile, readFile', writeFile, appendFile, readIO, readLn
  , TextEncoding, utf8, hSetEncoding
  ) where

import Freehs.IO

data BufferMode = NoBuffering | LineBuffering | BlockBuffering (Maybe Int) deriving (Eq, Ord, Show)

-- | Every handle is UTF-8, so there is no other to choose.
data TextEncoding = Utf8

foreign import ccall "io.setBuffered" setBuffered :: Int -> Bool -> IO ()

utf8 :: TextEncoding
utf8 = Utf8

hSetEncoding :: Handle -> TextEncoding -> IO ()
hSetEncoding _ Utf8 = return ()

hSetBuffering :: Handle -> BufferMode -> IO ()
hSetBuffering handle mode = onHandle "hSetBuffering" (`setBuffered` (mode > LineBuffering)) handle

hPutChar :: Handle -> Char -> IO ()
hPutChar handle c = hPutStr handle [c]

hPrint :: Show a => Handle -> a -> IO ()
hPrint handle x = hPutStrLn handle (show x)

hLookAhead :: Handle -> IO Char
hLookAhead handle = head <$> readMore "hLookAhead" Peek handle

hIsEOF :: Handle -> IO Bool
hIsEOF handle = null <$> readSome "hIsEOF" Peek handle

isEOF :: IO Bool
isEOF = hIsEOF stdin

readFile' :: FilePath -> IO String
readFile' path = readFile path >>= \text -> length text `seq` return text
