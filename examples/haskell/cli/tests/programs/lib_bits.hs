import Data.Bits
import Data.Int
import Data.Word

survey :: (Show a, Num a, Bits a) => a -> IO ()
survey x = print
  ([x .&. 0x5a, x .|. 5, xor x (-2), complement x, shiftL x 5, shiftR x 3, shift x (-70), rotateL x 3, rotateR x 9, clearBit x 1], popCount x, testBit x 7)

main :: IO ()
main = do
  mapM_ survey [0, 123, -123, minBound :: Int]
  mapM_ survey [200 :: Word8] >> mapM_ survey [-100 :: Int8] >> mapM_ survey [0xdeadbeef :: Word32]
  mapM_ survey [3, maxBound - 5 :: Word64]
  mapM_ survey [12345678901234567890123, -98765432109876543210 :: Integer]
  print (countLeadingZeros (5 :: Word16), countTrailingZeros (40 :: Int), finiteBitSize (0 :: Word), bit 70 :: Integer)
