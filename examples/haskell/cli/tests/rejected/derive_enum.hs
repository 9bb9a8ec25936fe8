data Shape = Dot | Line Int
  deriving (Show,
            Enum)

main = return ()
