module System.Environment (getArgs, getProgName, getEnv, lookupEnv, getEnvironment) where

import Freehs.Exception

-- In both, a NUL ends each entry.
foreign import ccall "env.arguments" primArguments :: IO String
foreign import ccall "env.variables" primVariables :: IO String

entries :: String -> [String]
entries [] = []
entries text = let (entry, rest) = break (== '\0') text in entry : entries (drop 1 rest)

getArgs :: IO [String]
getArgs = drop 1 . entries <$> primArguments

getProgName :: IO String
getProgName = reverse . takeWhile (/= '/') . reverse . takeWhile (/= '\0') <$> primArguments

getEnvironment :: IO [(String, String)]
getEnvironment = map (fmap (drop 1) . break (== '=')) . entries <$> primVariables

lookupEnv :: String -> IO (Maybe String)
lookupEnv name = lookup name <$> getEnvironment

getEnv :: String -> IO String
getEnv name = lookupEnv name >>= maybe absent return
  where
    absent = ioError (IOError NoSuchThing "getEnv" "no environment variable" (Just name))
