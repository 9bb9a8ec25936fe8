main = return ()

foreign import ccall "f" f :: Maybe Int -> IO ()
