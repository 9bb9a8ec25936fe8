shout :: String -> String
shout s = s ++ "!"

main :: IO ()
main = do
  putStrLn (shout "a")
  putStrLn (shout True)
