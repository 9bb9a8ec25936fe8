-- | Files on the card.
module Files
  ( Entry (..), listDirectory, isDirectory, exists, forChunks, readText, createFile, replaceFile
  , makeDirectory, remove, move, geometry
  ) where

import Control.Exception
import Control.Monad
import Data.Char (toLower)
import Data.IORef
import Data.List (dropWhileEnd, isPrefixOf, sortBy)
import Data.Maybe
import Device.Timer
import Failure
import Text

newtype File = File Int

foreign import ccall "file.open" primOpen :: FilePath -> IO File
foreign import ccall "file.close" primClose :: File -> IO ()
foreign import ccall "file.read" primRead :: File -> IO [Byte]
foreign import ccall "file.create" primCreate :: FilePath -> [Byte] -> IO ()
foreign import ccall "file.size" primSize :: FilePath -> IO Int
foreign import ccall "file.remove" primRemove :: FilePath -> IO ()
foreign import ccall "file.rename" primRename :: FilePath -> FilePath -> IO ()
foreign import ccall "directory.create" primMakeDirectory :: FilePath -> IO ()
foreign import ccall "directory.remove" primRemoveDirectory :: FilePath -> IO ()
foreign import ccall "directory.list" primList :: FilePath -> IO [Int]
foreign import ccall "disk.geometry" primGeometry :: IO [Int]

-- | A directory has no size.
data Entry = Entry {entryName :: String, entrySize :: Maybe Int}

-- | In the order of their names, whatever the letter case. A file lists as itself.
listDirectory :: FilePath -> IO [Entry]
listDirectory path = about path $ do
  size <- primSize path
  if size >= 0 then return [Entry path (Just size)] else sortBy byName . entries <$> primList path
  where
    byName a b = compare (folded (entryName a)) (folded (entryName b))
    entries (low : high : directory : items) =
      let (name, rest) = break (== 0) items
       in Entry (decodeUtf8 name) (low + high * 65536 <$ guard (directory == 0)) : entries (drop 1 rest)
    entries _ = []

folded :: String -> String
folded = map toLower

exists, isDirectory :: FilePath -> IO Bool
exists path = isJust <$> attempt (primSize path)
isDirectory path = (== Just (-1)) <$> attempt (primSize path)

-- | Reads a file of any size in constant memory.
forChunks :: FilePath -> ([Byte] -> IO ()) -> IO ()
forChunks path action = about path (bracket (primOpen path) primClose loop)
  where
    loop file = primRead file >>= \chunk -> unless (null chunk) (action chunk >> loop file)

-- | Without any byte-order mark, and with CRLF as LF.
readText :: FilePath -> IO String
readText path = do
  chunks <- newIORef []
  forChunks path (\chunk -> modifyIORef' chunks (chunk :))
  clean . dropWhile (== '\xfeff') . decodeUtf8 . concat . reverse <$> readIORef chunks
  where
    clean ('\r' : rest@('\n' : _)) = clean rest
    clean (c : rest) = c : clean rest
    clean [] = []

-- | Fails if there is one.
createFile :: FilePath -> IO ()
createFile path = about path (primCreate path [])

-- | A full card or a power cut leaves the old contents or the new.
replaceFile :: FilePath -> String -> IO ()
replaceFile path text = about path $ do
  draft <- (\time -> dropWhileEnd (/= '/') path ++ "~" ++ hex 7 time ++ ".tmp") <$> now
  taken <- exists draft
  if taken
    then replaceFile path text
    else (primCreate draft (encodeUtf8 text) >> primRename draft path) `onException` attempt (primRemove draft)

makeDirectory :: FilePath -> IO ()
makeDirectory path = about path (primMakeDirectory path)

-- | A file, or an empty directory.
remove :: FilePath -> IO ()
remove path = do
  directory <- isDirectory path
  about path ((if directory then primRemoveDirectory else primRemove) path)

-- | Renames, or moves into a directory. It never replaces a file.
move :: FilePath -> FilePath -> IO ()
move source destination = do
  _ <- about source (primSize source)
  -- On FAT such a name exists only as another spelling of the source's.
  respells <- if folded source == folded destination then not <$> isListed destination else return False
  into <- isDirectory destination
  let target = if into && not respells then destination ++ "/" ++ baseName source else destination
  taken <- exists target
  about target (if taken && not respells then failWith "File exists" else primRename source target)
  where
    baseName = reverse . takeWhile (/= '/') . dropWhile (== '/') . reverse
    isListed path = elem (baseName path) . map entryName <$> listDirectory (parent path)
    parent path = (if "/" `isPrefixOf` path then "" else "./") ++ dropWhileEnd (/= '/') (dropWhileEnd (== '/') path)

-- | The volume's layout, as labelled numbers.
geometry :: IO [(String, Int)]
geometry = zip (lines labels) . whole <$> primGeometry
  where
    whole (low : high : rest) = low + high * 65536 : whole rest
    whole _ = []
    labels =
      "FAT entry bits\nfirst sector\nsectors\nsectors per cluster\nclusters\nFATs\n\
      \first FAT sector\nsectors per FAT\nfirst data sector\nroot cluster\nfree KiB"
