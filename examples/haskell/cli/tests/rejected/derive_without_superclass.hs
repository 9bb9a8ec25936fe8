data Level = Low | High
  deriving Ord

main = return ()
