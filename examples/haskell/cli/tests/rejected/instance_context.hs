newtype Box a = Box a

instance Show (Box a) where
  show (Box x) = show x

main = return ()
