{-# LANGUAGE FlexibleInstances, FlexibleContexts #-}
import Data.List (intercalate)

class Json a where
  json :: a -> String

instance Json Int where json = show
instance Json String where json = show
instance Json [Int] where json xs = "[" ++ intercalate "," (map json xs) ++ "]"
instance Json a => Json (Maybe a) where json = maybe "null" json
instance Json v => Json [(String, v)] where
  json fields = "{" ++ intercalate "," [json k ++ ":" ++ json v | (k, v) <- fields] ++ "}"

twice :: Json [a] => a -> String
twice x = json [x, x]

main :: IO ()
main = do
  putStrLn (json [("a", Just [1, 2 :: Int]), ("b", Nothing)])
  putStrLn (twice 'c' ++ twice (7 :: Int))
