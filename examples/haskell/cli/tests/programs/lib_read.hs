import Data.Ratio
import Text.Read

main :: IO ()
main = do
  print (map readMaybe ["1", " -2 ", "(3)", "0x1F", "1.0", "", "1 2", "- 4", "+5"] :: [Maybe Int])
  print (map readMaybe ["1", "-2.5", "1e3", "1.5e-2", ".5", "NaN", "1e999"] :: [Maybe Double])
  print (read "[(1,\"a\\n\\&\\65\\SOH\"), ( 2 , ['b'] )]" :: [(Int, String)])
  print (read "(Just (-1), Left 'x', [True], (), 3 % 6)" :: (Maybe Int, Either Char (), [Bool], (), Rational))
  print (readEither "Just -1" :: Either String (Maybe Int), reads "12 rest" :: [(Int, String)], 1 % 2 == (read "1 % 2" :: Rational))
  print (concatMap lex [" foo' bar", "<= 1", "'a'b", "\"x y\" z", "12.5e1,", "(", ""])
