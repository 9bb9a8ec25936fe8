-- | Errors that a person reads.
module Failure (failWith, about, describe, attempt) where

import Control.Exception
import Freehs.Exception (IOException (IOError))

failWith :: String -> IO a
failWith = ioError . userError

-- | Names the file or the pin in any I/O error.
about :: String -> IO a -> IO a
about subject action = action `catch` \(IOError _ _ reason _) -> failWith (subject ++ ": " ++ reason)

describe :: SomeException -> String
describe failure
  | Just (IOError _ _ reason _) <- fromException failure = reason
  | Just UserInterrupt <- fromException failure = "interrupted"
  | Just ThreadKilled <- fromException failure = "killed"
  | otherwise = show failure

-- | Gives 'Nothing' after an I/O error.
attempt :: IO a -> IO (Maybe a)
attempt action = (Just <$> action) `catch` \IOError {} -> return Nothing
