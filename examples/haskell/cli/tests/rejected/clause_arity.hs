main = return ()

choose True a _ = a
choose False b = b
