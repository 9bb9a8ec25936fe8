data Version = Version Int

instance Ord Version where
  compare (Version a) (Version b) = compare a b

main = return ()
