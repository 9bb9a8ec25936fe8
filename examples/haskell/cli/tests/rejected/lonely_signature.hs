main = return ()

helper :: Int -> Int
helpr x = x
