import Data.Char

main :: IO ()
main = do
  mapM_ (\holds -> print (filter holds ['\0' .. '\DEL']))
    [isSpace, isUpper, isAlphaNum, isHexDigit, isPunctuation, isSymbol, isControl, isPrint, isSeparator]
  print (map toUpper "straße é λ", map toLower "ÉΛZ", map isAlpha "é×中", map digitToInt "09aF", map intToDigit [0, 15])
  print ("\SO\&H\1234\&5\"'", '\'', '"', '\200', readLitChar "\\SOHx", lexLitChar "\\nab", chr 955, ord maxBound)
  putStrLn "λ → ü 🙂"
