import Data.Bits
import Data.Char
import Data.Int
import Data.List
import Data.Word
import Numeric

crc32 :: String -> Word32
crc32 = complement . foldl' (\crc c -> iterate step (crc `xor` fromIntegral (ord c)) !! 8) maxBound
  where
    step crc = if testBit crc 0 then shiftR crc 1 `xor` 0xedb88320 else shiftR crc 1

fnv :: String -> Word64
fnv = foldl' (\h c -> (h `xor` fromIntegral (ord c)) * 1099511628211) 14695981039346656037

main :: IO ()
main = do
  putStrLn (showHex (crc32 "123456789") (' ' : showHex (fnv "foobar") ""))
  print (250 + 10 :: Word8, 100 + 100 :: Int8, fromIntegral (-1 :: Int) :: Word, fromIntegral (70000 :: Int) :: Int16)
  print ((minBound, maxBound) :: (Int32, Word16), (minBound, maxBound) :: (Int64, Word64), [253 ..] :: [Word8])
  print (maxBound `divMod` (10 :: Word), sort [maxBound, 0, 2 ^ (63 :: Int), 5 :: Word], Just (-5 :: Int8), read "300" :: Word8)
  print ([6, 4 .. 0] :: [Word8], (-7) `divMod` (2 :: Int16), abs (-128 :: Int8))
