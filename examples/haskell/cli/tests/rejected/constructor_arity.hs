data Point = Point Int Int

norm :: Point -> Int
norm (Point x) = x

main = return ()
