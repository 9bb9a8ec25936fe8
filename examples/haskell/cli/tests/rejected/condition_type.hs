main = do
  let name = "x"
  if name
    then return ()
    else return ()
