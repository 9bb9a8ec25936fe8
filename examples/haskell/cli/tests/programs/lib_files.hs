import System.IO
import System.IO.Error

attempt :: Show a => IO a -> IO ()
attempt action = tryIOError action >>= print

main :: IO ()
main = do
  attempt (readFile "no/such/file")
  attempt (writeFile "no/such/file" "text")
  handle <- openFile "lib_files.hs" ReadMode
  attempt (hGetLine handle)
  attempt (hPutStr handle "text")
  hClose handle >> hClose handle
  attempt (hGetLine handle)
  attempt (length . lines <$> readFile "lib_files.hs")
  attempt (withFile "lib_files.hs" ReadMode hIsEOF)
