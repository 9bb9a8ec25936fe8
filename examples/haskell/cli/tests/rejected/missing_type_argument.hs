main = return ()

first :: Maybe -> Int
first _ = 1
