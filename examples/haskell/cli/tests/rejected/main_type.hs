import Data.Char

main :: String
main = "hello"
