main = return ()

data Box = Box a
