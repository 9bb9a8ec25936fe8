default (Int, Float)

main :: IO ()
main = print (2 ^ 64, 1 / 3)
