sign n = if n < 0 then -1

main = print (sign 1)
