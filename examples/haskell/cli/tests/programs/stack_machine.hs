import Control.Monad (foldM)
import Text.Read (readMaybe)

data Op = Push Int | Add | Mul | Dup | Swap deriving (Show, Read)

step :: [Int] -> Op -> Either String [Int]
step stack (Push n) = Right (n : stack)
step (a : b : rest) Add = Right (a + b : rest)
step (a : b : rest) Mul = Right (a * b : rest)
step (a : rest) Dup = Right (a : a : rest)
step (a : b : rest) Swap = Right (b : a : rest)
step stack op = Left (show op ++ " on " ++ show stack)

main :: IO ()
main = interact $ unlines . map run . lines
  where run = maybe "syntax error" (either ("stuck: " ++) show . foldM step []) . (readMaybe :: String -> Maybe [Op])
