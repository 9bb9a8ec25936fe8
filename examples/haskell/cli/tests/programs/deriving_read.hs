infixr 5 :>

data Command = Stop | Move Int Int | Say String | Repeat { times :: Int, body :: [Command] }
  deriving (Show, Read, Eq)
data Chain = End | Int :> Chain deriving (Show, Read)

main :: IO ()
main = do
  let program = Repeat 2 [Move 1 (-2), Say "hi \"there\"", Stop]
  print (read (show program) == program)
  print (read " ( Move  3 4 ) " :: Command, read "Just (Say \"x\")" :: Maybe Command)
  print (read "1 :> (2 :> End)" :: Chain)
  print (reads "Stop and more" :: [(Command, String)], reads "Move 1" :: [(Command, String)])
