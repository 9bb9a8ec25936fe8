import qualified Data.Map as Map

main :: IO ()
main = do
  let counts = Map.fromListWith (+) [(c, 1 :: Int) | c <- "mississippi river"]
      other = Map.fromList (zip "aims" [10 ..])
  print (counts, Map.size counts, counts Map.! 's', Map.lookup 'z' counts, Just other)
  print (Map.unionWith (-) counts other, Map.intersectionWith (,) counts other, counts Map.\\ other)
  print (Map.alter (fmap negate) 'i' (Map.adjust (* 2) 'p' (Map.delete ' ' counts)), Map.insertWith (-) 'a' 1 other)
  print (Map.partition even counts, Map.split 'm' counts, Map.mapKeysWith (-) (> 'm') counts)
  print (Map.foldrWithKey (\k _ rest -> k : rest) "" counts, Map.toDescList other, sum counts, Map.elemAt 2 counts)
  print (Map.minViewWithKey other, Map.findMax counts, Map.lookupLE 'n' counts, Map.lookupGT 'v' counts)
  traverse (\n -> n <$ print n) other >>= print . Map.keysSet
