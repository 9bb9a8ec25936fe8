import Control.Exception

data Shape = Circle { radius :: Int } | Square { side :: Int }

class Greeter a where
  greet :: a -> String

instance Greeter Bool

partial :: Int -> Int
partial 1 = 1

attempt :: a -> IO ()
attempt x = (evaluate x >> putStrLn "fine") `catches`
  [ Handler (\(PatternMatchFail m) -> putStrLn ("pattern: " ++ unwords (drop 1 (words m))))
  , Handler (\(RecSelError m) -> putStrLn m)
  , Handler (\(RecConError _) -> putStrLn "missing field")
  , Handler (\(NoMethodError _) -> putStrLn "missing method")
  ]

main :: IO ()
main = do
  attempt (partial 1)
  attempt (partial 2)
  attempt (case [1] of [] -> ())
  attempt ((\(Just x) -> x) Nothing)
  attempt (radius (Square 1))
  attempt (radius Circle {})
  attempt (greet True)
  Just _ <- return Nothing
  putStrLn "not reached"
