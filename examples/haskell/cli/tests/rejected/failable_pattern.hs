firstOf :: Monad m => m [a] -> m a
firstOf action = do
  x : _ <- action
  return x

main = return ()
