import Data.List

main :: IO ()
main = do
  print (intercalate ", " ["a", "b"], transpose ["abc", "de", "", "f"], subsequences "abc")
  print (permutations "abcd")
  print (take 3 (map (take 3) (permutations [1 :: Int ..])), inits "abc", tails "abc")
  print (group "mississippi", groupBy (<) [1, 2, 3, 2, 0, 4 :: Int], partition even [1 .. 9 :: Int])
  print (nub "banana", "banana" \\ "an", union "dog" "cow", intersect "hello" "world", delete 'l' "hello")
  print (stripPrefix "ab" "abc", "bc" `isSuffixOf` "abc", "ac" `isInfixOf` "abc", "ac" `isSubsequenceOf` "abc")
  print (elemIndex 'c' "abc", findIndices (> 'a') "abc", lookup 2 [(1 :: Int, 'a'), (2, 'b')], find (> 'x') "abc")
  print (mapAccumL (\a x -> (a + x, a * x)) 0 [1 .. 4 :: Int], mapAccumR (\a x -> (a + x, a * x)) 0 [1 .. 4 :: Int])
  print (unfoldr (\n -> if n > 40 then Nothing else Just (n, n * 2)) (1 :: Int), dropWhileEnd (== ' ') "a b  ")
  print (scanl (-) 9 [1, 2, 3 :: Int], scanr (-) 9 [1, 2, 3 :: Int], scanl1 max "badc", scanr1 min "badc")
  print (zip3 "ab" "cd" "efg", zip4 "a" "b" "c" "d", unzip3 [('a', True, ())], insert 'c' "abde")
  print (genericLength "abc" :: Integer, genericSplitAt (2 :: Integer) "abc", splitAt (-1) "abc")
  print (lines "a\n\nb\n", lines "a\nb", words " a\tb\n c ", unwords ["a", "", "b"], unlines ["a", "b"])
