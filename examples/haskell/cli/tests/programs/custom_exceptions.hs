import Control.Exception

data Failure = NotFound String | Timeout Int deriving Show
instance Exception Failure

newtype Other = Other Int deriving Show
instance Exception Other

classify :: SomeException -> String
classify e
  | Just (NotFound what) <- fromException e = "missing " ++ what
  | Just (Other n) <- fromException e = "other " ++ show n
  | SomeException inner <- e = "unknown " ++ show inner

main :: IO ()
main = do
  mapM_ (handle (putStrLn . classify)) [throwIO (NotFound "key"), throwIO (Other 3), throw (Timeout 5), return ()]
  result <- try (try (throwIO (Other 1)) :: IO (Either Failure ()))
  print (result :: Either Other (Either Failure ()))
