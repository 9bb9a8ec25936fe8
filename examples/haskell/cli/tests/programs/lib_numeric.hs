import Numeric

main :: IO ()
main = do
  putStrLn (unwords [f places x "" | x <- [0, 0.05, 0.25, 2.5, 999.96, -1.234e8 :: Double], f <- [showEFloat, showFFloat, showGFloat], places <- [Nothing, Just 0, Just 1, Just 3]])
  putStrLn (showHex (48879 :: Int) " " ++ showOct (64 :: Integer) " " ++ showIntAtBase 2 ("01" !!) (10 :: Int) "")
  print (readHex "ffg" :: [(Int, String)], readOct "9" :: [(Int, String)], readSigned readDec " -12 x" :: [(Int, String)])
  print (readFloat "1.5e2x" :: [(Double, String)], floatToDigits 10 (0.00123 :: Double))
