main = return ()

same x x = True
