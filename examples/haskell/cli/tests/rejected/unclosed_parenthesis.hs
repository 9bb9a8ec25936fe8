total = sum (map (* 2) [1, 2, 3]

main = print total
