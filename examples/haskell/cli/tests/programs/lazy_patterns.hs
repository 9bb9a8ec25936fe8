newtype Wrap = Wrap Int
data Box = Box Int

split :: [a] -> ([a], [a])
split = foldr (\x ~(as, bs) -> (x : bs, as)) ([], [])

client :: Int -> [Int] -> [Int]
client first ~(r : rs) = first : client (r + 1) rs

(smallest, largest) = (minimum sample, maximum sample)
first : second : _ = sample

sample :: [Int]
sample = [3, 1, 4, 1, 5]

main :: IO ()
main = do
  print (take 3 (fst (split [1 ..])))
  let requests = client 0 responses
      responses = map (* 2) requests
  print (take 6 requests)
  let (a, b) = (1 : b, 2 : a)
      Just never = Nothing :: Maybe Int
  print (take 5 a)
  print (case undefined of Wrap _ -> "a newtype is not forced")
  print (case undefined of ~(Box _) -> "nor is a lazy pattern")
  print (smallest, largest, first, second)
