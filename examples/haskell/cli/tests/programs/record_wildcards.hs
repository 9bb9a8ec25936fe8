{-# LANGUAGE RecordWildCards, NamedFieldPuns #-}
data Config = Config { host :: String, port :: Int, verbose :: Bool } deriving Show

address :: Config -> String
address Config {..} = host ++ ":" ++ show port

quiet :: Config -> Bool
quiet Config { verbose } = not verbose

local :: Int -> Config
local port = Config { verbose = False, .. }
  where host = "localhost"

main :: IO ()
main = do
  print (local 80)
  let Config {..} = local 8080
  print (address (local 1), quiet (local 2), port)
