import Control.Applicative
import Control.Monad

main :: IO ()
main = do
  print (filterM (const [True, False]) "abc", replicateM 2 "ab", join ["a", "bc"], zipWithM (\a b -> [a, b]) "ab" "cd")
  print (foldM (\a x -> if x > 0 then Right (a + x) else Left a) 0 [1, 2, 0, 3 :: Int], mfilter (> 'a') (Just 'a'))
  print ((pure . succ >=> \c -> [c, c]) 'a', msum [[], "a", "b"], do { x <- [1 .. 9 :: Int]; guard (x `mod` 4 == 0); pure x })
  print (liftA3 (,,) "a" "bc" "d", ZipList [succ, pred] <*> ZipList "mm", optional "a", "ab" <* "cd", "a" <**> [succ])
  print (("x", 'a') >>= \c -> ("y", succ c), liftM2 (+) length length "abc", ap [succ] "ab")
  zipWithM_ (curry print) "ab" [1 :: Int ..]
  replicateM_ 2 (unless False (putStr "again ")) >> (mzero <|> putStrLn "recovered")
