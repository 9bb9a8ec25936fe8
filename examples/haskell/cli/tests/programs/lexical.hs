{- A comment {- that nests -} and goes on -}
{-# OPTIONS_GHC -fno-warn-tabs #-}
import Data.Char (ord)

--- three dashes start a comment
(-->) :: Bool -> Bool -> Bool
a --> b = not a || b

(|--) :: Int -> Int -> Int
a |-- b = a - b

f' , _g, héllo :: Int
f' = 1
_g = 2
héllo = 3

main :: IO ()
main = do
  print (True --> False, 5 |-- 2, f' + _g + héllo) -- a trailing comment
  print (0xFF, 0o17, 0XaB, 1e3, 2.5e-2, 6.02E+23, 123456789012345678901234567890)
  print "tab\t bell\a nul\NUL soh\SOH so\SO\&H del\DEL \1234\&5 \x41\o101\^A"
  print "a gap \
        \closes"
  print (map ord ['\'', '"', '\\', '\n', 'λ', '\1114111'])
  print "-- not a comment {- nor this"
  print [1..3]
  print (map (Just . succ.not) [True])
