largest :: [a] -> a
largest [x] = x
largest (x : xs) = max x (largest xs)

main = print (largest "ab")
