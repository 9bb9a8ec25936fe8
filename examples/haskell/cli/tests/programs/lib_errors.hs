import Control.Exception
import Data.Char
import qualified Data.Map as Map
import Data.Maybe
import Data.Word

main :: IO ()
main = mapM_ (\text -> putStrLn text `catch` \(ErrorCall why) -> putStrLn why)
  [ head [], tail [], last [], init [], cycle [], maximum [], foldr1 const [], [] !! 0, [] !! (-1)
  , fromJust Nothing, undefined, read "?", [chr (-1)], show (succ True), show (toEnum 3 :: Ordering)
  , show (succ (maxBound :: Int)), show (pred (0 :: Word8)), show (toEnum 256 :: Word8), show (digitToInt 'x')
  , show (2 ^ (-1 :: Int) :: Int), Map.empty Map.! (), minimum Nothing ]
