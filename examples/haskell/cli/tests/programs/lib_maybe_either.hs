import Data.Bool
import Data.Either
import Data.Function
import Data.Functor
import Data.Maybe
import Data.Tuple

main :: IO ()
main = do
  let results = [Left 'a', Right True, Left 'b']
  print (partitionEithers results, lefts results, map isRight results, fromLeft 'z' (results !! 1))
  print (take 2 (fst (partitionEithers (cycle results))))
  print (catMaybes [Just 'a', Nothing], mapMaybe listToMaybe ["ab", "", "c"], maybeToList (Just ()))
  print (swap ('a', ()), bool 'n' 'y' True, Just 'a' $> (), Just 'a' <&> succ, 'a' & succ, void "ab")
  print (fix (\again n -> if n < 2 then 1 else n * again (n - 1)) (10 :: Int))
  print (compare (Just 'a') Nothing, Left 'z' < Right (), Just (Left (-1) :: Either Int ()))
