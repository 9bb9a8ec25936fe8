{-# LANGUAGE BangPatterns #-}
import Control.Exception

data Strict = Strict !Int Int
data Point = Point { px :: !Double, py :: {-# UNPACK #-} !Double } deriving Show

mean :: [Double] -> Double
mean = go 0 (0 :: Int)
  where
    go !total !count [] = total / fromIntegral count
    go !total !count (x : xs) = go (total + x) (count + 1) xs

second :: Bool -> Int -> Int
second True _ = 1
second _ !_ = 2

probe :: String -> a -> IO ()
probe name x = do
  result <- try (evaluate x)
  putStrLn (name ++ ": " ++ either (\(ErrorCall _) -> "forced") (const "lazy") result)

main :: IO ()
main = do
  let bottom = error "bottom"
  print (mean [1 .. 100000])
  probe "strict field" (Strict bottom 1)
  probe "lazy field" (Strict 1 bottom)
  probe "partial application" (Strict bottom)
  probe "update" ((Point 1 2) { py = bottom })
  probe "bang in let" (let !_x = bottom :: Int in ())
  probe "strict tuple" (let !(_a, _b) = (bottom, bottom) :: (Int, Int) in ())
  probe "earlier clause" (second True bottom)
  probe "later clause" (second False bottom)
  probe "lambda" (\_ -> bottom :: Int)
  probe "$!" (const () $! (bottom :: Int))
