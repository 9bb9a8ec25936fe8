import Data.Set (Set)
import qualified Data.Set as Set

reachable :: Set Int -> [Int] -> Set Int
reachable seen [] = seen
reachable seen (n : rest)
  | n `Set.member` seen = reachable seen rest
  | otherwise = reachable (Set.insert n seen) (n * 2 `mod` 63 : n * 5 `mod` 63 : rest)

main :: IO ()
main = do
  let (a, b) = (Set.fromList "haskell", Set.fromList "shell")
  print (a, Set.union a b, a Set.\\ b, Set.intersection a b, b `Set.isSubsetOf` a, Set.map (> 'h') a)
  print (Set.partition (> 'h') a, Set.minView a, Set.toDescList b, maximum a, Set.fromList [a, b], foldMap Set.singleton "aba")
  print (reachable Set.empty [3])
