sieve :: [Int] -> [Int]
sieve (prime : rest) = prime : sieve [n | n <- rest, n `mod` prime /= 0]
sieve [] = []

main :: IO ()
main = print (sieve [2 ..] !! 1999)
