-- | Commands about files.
module Shell.Files (fileCommands) where

import Control.Monad
import Device.Console
import Files
import Shell.Command
import Text

fileCommands :: [Command]
fileCommands =
  [ Command "ls" "[DIR]" "list a directory" $ (listDirectory >=> mapM_ entry) <$> word `orElse` "."
  , Command "cat" "FILE" "print a file" $ (`forChunks` writeBytes) <$> word
  , Command "touch" "FILE" "make a file, if there is none" $ touch <$> word
  , Command "write" "FILE TEXT" "make a line the whole of a file" $ replaceFile <$> word <*> ((++ "\n") <$> rest)
  , Command "rm" "PATH" "remove a file or an empty directory" $ remove <$> word
  , Command "mv" "FROM TO" "rename, or move into a directory" $ move <$> word <*> word
  , Command "mkdir" "DIR" "make a directory" $ makeDirectory <$> word
  , Command "info" "" "show the FAT's geometry" $ pure (geometry >>= table . map (fmap show))
  ]
  where
    entry (Entry file size) = writeLine (padLeft ' ' 10 (maybe "<dir>" show size) ++ "  " ++ file)
    touch path = exists path >>= (`unless` createFile path)
