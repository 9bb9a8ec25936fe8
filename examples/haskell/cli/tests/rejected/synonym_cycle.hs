main = return ()

type Stream = (Int, Stream)
