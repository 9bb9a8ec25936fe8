main :: IO ()
main = interact (unlines . map (show . sum . map (read :: String -> Integer) . words) . takeWhile (/= "stop") . lines)
