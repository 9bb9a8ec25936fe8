{-# LANGUAGE NoImplicitPrelude #-}
-- | Files and the console.
module Freehs.IO where

import Freehs.Base
import Freehs.Exception
import Freehs.List
import Freehs.Raise
import Freehs.Read
import Freehs.Show

type FilePath = String

data Handle = Handle !Int FilePath
data IOMode = ReadMode | WriteMode | AppendMode | ReadWriteMode deriving (Eq, Ord, Show)

-- | How much a read takes; the order is that of @Amount@ in the runtime.
data Amount = Peek | OneChar | UpToNewline | Available

foreign import ccall "io.open" primOpen :: String -> Int -> IO Int
foreign import ccall "io.close" primClose :: Int -> IO ()
foreign import ccall "io.write" primWrite :: Int -> String -> IO ()
foreign import ccall "io.flush" primFlush :: Int -> IO ()
foreign import ccall "io.read" primRead :: Int -> Int -> IO String
foreign import prim "exit" primExit :: Int -> IO a

instance Eq Handle where { Handle a _ == Handle b _ = a == b }
instance Show Handle where { show (Handle number name) = if number < 3 then name else "{handle: " ++ name ++ "}" }

stdin, stdout, stderr :: Handle
stdin = Handle 0 "<stdin>"
stdout = Handle 1 "<stdout>"
stderr = Handle 2 "<stderr>"

-- | Says where a foreign function's error arose.
located :: String -> FilePath -> IO a -> IO a
located location file action = catchRaised action $ \raised -> case raised of
  Raised cause reason Nothing | Just kind <- ioErrorType cause ->
    ioError (IOError (if nullList reason then IllegalOperation else kind) location (explained kind reason) (Just file))
  _ -> raiseIO raised
  where
    explained InvalidArgument [] = "handle is closed"
    explained PermissionDenied [] = "handle is not open for " ++ if take 4 location == "hPut" then "writing" else "reading"
    explained _ reason = reason

onHandle :: String -> (Int -> IO a) -> Handle -> IO a
onHandle location action (Handle number name) = located location name (action number)

openFile :: FilePath -> IOMode -> IO Handle
openFile path mode = (`Handle` path) <$> located "openFile" path (primOpen path (constructorTag mode))

withFile :: FilePath -> IOMode -> (Handle -> IO a) -> IO a
withFile path mode = bracket (openFile path mode) hClose

hClose, hFlush :: Handle -> IO ()
hClose = onHandle "hClose" primClose
hFlush = onHandle "hFlush" primFlush

-- | Writes a line at a time, so that a lazy text appears as it is made and is never held whole.
hPutStr :: Handle -> String -> IO ()
hPutStr handle = go 0 []
  where
    go :: Int -> String -> String -> IO ()
    go !count done text = case text of
      [] -> emit done
      c : rest
        | c == '\n' || count == 127 -> emit (c : done) >> go 0 [] rest
        | otherwise -> go (count + 1) (c : done) rest
    emit done = unless (nullList done) (onHandle "hPutStr" (`primWrite` reverse done) handle)

hPutStrLn :: Handle -> String -> IO ()
hPutStrLn handle text = hPutStr handle (text ++ "\n")

readSome :: String -> Amount -> Handle -> IO String
readSome location amount = onHandle location (`primRead` constructorTag amount)

-- | As 'readSome', but the end of the file is an error.
readMore :: String -> Amount -> Handle -> IO String
readMore location amount handle@(Handle _ name) = do
  text <- readSome location amount handle
  if nullList text then ioError (IOError EOF location "" (Just name)) else return text

hGetChar :: Handle -> IO Char
hGetChar handle = head <$> readMore "hGetChar" OneChar handle

hGetLine, hGetContents :: Handle -> IO String
hGetLine handle = readMore "hGetLine" UpToNewline handle >>= complete
  where
    complete [] = return []
    complete text
      | last text == '\n' = return (init text)
      | otherwise = (text ++) <$> (readSome "hGetLine" UpToNewline handle >>= complete)
hGetContents handle = unsafeInterleaveIO $ do
  text <- readSome "hGetContents" Available handle
  if nullList text then [] <$ hClose handle else (text ++) <$> hGetContents handle

putChar :: Char -> IO ()
putChar c = putStr [c]

putStr, putStrLn :: String -> IO ()
putStr text = hPutStr stdout text
putStrLn text = hPutStrLn stdout text

print :: Show a => a -> IO ()
print x = putStrLn (show x)

getChar :: IO Char
getChar = hGetChar stdin

getLine, getContents :: IO String
getLine = hGetLine stdin
getContents = hGetContents stdin

interact :: (String -> String) -> IO ()
interact f = getContents >>= putStr . f

readFile :: FilePath -> IO String
readFile path = openFile path ReadMode >>= hGetContents

writeFile, appendFile :: FilePath -> String -> IO ()
writeFile path text = withFile path WriteMode (`hPutStr` text)
appendFile path text = withFile path AppendMode (`hPutStr` text)

readIO :: Read a => String -> IO a
readIO text = either (\why -> fail ("Prelude.readIO" ++ dropWhile (/= ':') why)) return (readEither text)

readLn :: Read a => IO a
readLn = getLine >>= readIO

-- | Prints an exception that nothing caught. Showing it may throw another.
report :: Raised -> IO ()
report raised = catchRaised (evaluate (forceList text) >> quietly (primWrite 2 text)) report
  where
    text = "freehs: " ++ describe raised ++ "\n"

quietly :: IO () -> IO ()
quietly action = primCatch action (const (return ()))

runMain :: IO a -> IO ()
runMain main = primCatch (main >> finish 0) uncaught
  where
    finish status = primFlush (-1) >> primExit status
    uncaught raised@(Raised cause _ _) = do
      setMask MaskedUninterruptible
      status <- case cause of
        CausedByExit status -> return status
        CausedByInterrupt -> return 130
        CausedByHeap -> 251 <$ report raised
        CausedByStack -> 2 <$ report raised
        _ -> 1 <$ report raised
      primCatch (finish status) (\failure -> report failure >> primExit 1)
