-- | Runs out of heap and of stack, and carries on.
import Control.Exception

attempt :: Int -> IO ()
attempt x = print x `catch` \e -> print (e :: AsyncException)

main :: IO ()
main = do
  attempt (length (reverse [1 :: Int ..]))
  attempt (foldr (+) 0 [1 ..])
  attempt (sum (reverse [1 .. 6000]))
  attempt (sum [1 .. 50000])
