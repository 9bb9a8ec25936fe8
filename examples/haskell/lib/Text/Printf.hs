module Text.Printf (printf, hPrintf, PrintfType, HPrintfType, PrintfArg) where

import Data.Char
import Freehs.Base (unsafeCoerce)
import Freehs.Sized
import Numeric
import System.IO

-- | A whole number carries what to add to a negative one to show it unsigned.
data Argument = Whole Integer Integer | Real (Char -> Maybe Int -> String) | Character Char | Text String

class PrintfArg a where { argument :: a -> Argument }
class IsChar c where { toChar :: c -> Char; fromChar :: Char -> c }
class PrintfType r where { finish :: String -> [Argument] -> r }
class HPrintfType r where { finishOn :: Handle -> String -> [Argument] -> r }

instance IsChar Char where { toChar = id; fromChar = id }
instance PrintfArg Int where { argument n = Whole (2 ^ (64 :: Int)) (toInteger n) }
instance PrintfArg Integer where { argument = Whole 0 }
instance Width w => PrintfArg (Sized w) where { argument n = Whole (2 ^ width n) (toInteger n) }
instance PrintfArg Double where { argument = Real . fractional }
instance PrintfArg Float where { argument = Real . fractional }
instance PrintfArg Char where { argument = Character }
instance IsChar c => PrintfArg [c] where { argument = Text . map toChar }

instance IsChar c => PrintfType [c] where { finish format = map fromChar . render format . reverse }
instance PrintfType (IO a) where { finish = finishOn stdout }
instance (PrintfArg a, PrintfType r) => PrintfType (a -> r) where { finish format given x = finish format (argument x : given) }
instance HPrintfType (IO a) where { finishOn handle format given = unsafeCoerce (hPutStr handle (finish format given)) }

instance (PrintfArg a, HPrintfType r) => HPrintfType (a -> r) where
  finishOn handle format given x = finishOn handle format (argument x : given)

printf :: PrintfType r => String -> r
printf format = finish format []

hPrintf :: HPrintfType r => Handle -> String -> r
hPrintf handle format = finishOn handle format []

complain :: String -> a
complain text = error ("printf: " ++ text)

fractional :: RealFloat a => a -> Char -> Maybe Int -> String
fractional x style places = case toLower style of
  'f' -> showFFloat places x ""
  'e' -> cased (showEFloat places x "")
  'g' -> cased (showGFloat places x "")
  _ -> complain ("bad formatting char " ++ show style)
  where
    cased = if isUpper style then map toUpper else id

render :: String -> [Argument] -> String
render [] [] = ""
render [] _ = complain "formatting string ended prematurely"
render ('%' : '%' : format) given = '%' : render format given
render ('%' : format) given = case (dropWhile (`elem` "hlL") afterPlaces, later) of
  (style : rest, x : xs) -> pad flags size (convert flags places style x) ++ render rest xs
  _ -> complain "argument list ended prematurely"
  where
    (flags, afterFlags) = span (`elem` "-+ 0#") format
    (size, afterSize, others) = count afterFlags given
    (places, afterPlaces, later) = case afterSize of
      '.' : more -> let (n, text, left) = count more others in (Just n, text, left)
      _ -> (Nothing, afterSize, others)
render (c : format) given = c : render format given

count :: String -> [Argument] -> (Int, String, [Argument])
count ('*' : format) (Whole _ n : given) = (fromInteger n, format, given)
count format given = (foldl (\n c -> n * 10 + digitToInt c) 0 digits, rest, given)
  where
    (digits, rest) = span isDigit format

-- | Gives a sign or prefix, and the text that zeros go before.
convert :: String -> Maybe Int -> Char -> Argument -> (String, String)
convert flags places style x = case x of
  Text text | style `elem` "sv" -> ("", maybe id take places text)
  Character c | style `elem` "cv" -> ("", [c])
  Character c -> convert flags places style (Whole 0 (toInteger (ord c)))
  Real shown -> signed (shown (if style == 'v' then 'g' else style) places)
  Whole _ n
    | style `elem` "div" -> widened <$> signed (show n)
    | style == 'c' -> ("", [chr (fromInteger n)])
  Whole modulus n | Just (base, prefix) <- lookup style bases ->
    let digits = showIntAtBase base intToDigit (if n < 0 then n + modulus else n) ""
     in (if '#' `elem` flags then prefix else "", widened (if style == 'X' then map toUpper digits else digits))
  _ -> complain ("bad formatting char " ++ show style)
  where
    bases = [('u', (10, "")), ('x', (16, "0x")), ('X', (16, "0X")), ('o', (8, "0")), ('b', (2, "0b"))]
    widened digits = replicate (sum places - length digits) '0' ++ digits
    signed ('-' : digits) = ("-", digits)
    signed digits = (take 1 (filter (`elem` flags) "+ "), digits)

pad :: String -> Int -> (String, String) -> String
pad flags size (prefix, text)
  | '-' `elem` flags || size < 0 = prefix ++ text ++ fill ' '
  | '0' `elem` flags = prefix ++ fill '0' ++ text
  | otherwise = fill ' ' ++ prefix ++ text
  where
    fill = replicate (abs size - length prefix - length text)
