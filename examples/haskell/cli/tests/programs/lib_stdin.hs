import System.IO
import System.IO.Error

main :: IO ()
main = do
  count <- readLn :: IO Int
  first <- hLookAhead stdin
  same <- getChar
  line <- getLine
  print (count, first, same, line)
  let rest = isEOF >>= \end -> if end then return [] else (:) <$> getLine <*> rest
  rest >>= print . map length
  tryIOError getLine >>= print
