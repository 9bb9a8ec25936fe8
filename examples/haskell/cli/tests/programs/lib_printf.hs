import Control.Exception
import Data.Word
import Text.Printf

main :: IO ()
main = do
  printf "%d|%5d|%-5d|%05d|%+d|%x|%#X|%o|%b|%%\n" n n n (-n) n n n n n
  printf "%s|%6s|%-6s|%.2s|%c|%x|%u\n" "ab" "ab" "ab" "abc" 'z' (-1 :: Int) (200 :: Word8)
  printf "%f|%.2f|%8.3f|%-8.1f|%08.2f|%e|%.2e|%*d\n" x x x x (-x) x x (4 :: Int) n
  putStrLn (printf "%s has %d" "list" (10 ^ (20 :: Int) :: Integer))
  mapM_ (\text -> putStrLn text `catch` \(ErrorCall why) -> putStrLn why) [printf "%d", printf "" n, printf "%s" n]
  where
    n = 42 :: Int
    x = 3.14159 :: Double
