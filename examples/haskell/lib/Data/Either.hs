module Data.Either (Either (..), either, module Data.Either) where

lefts :: [Either a b] -> [a]
lefts es = [x | Left x <- es]

rights :: [Either a b] -> [b]
rights es = [y | Right y <- es]

partitionEithers :: [Either a b] -> ([a], [b])
partitionEithers = foldr (either (\x ~(xs, ys) -> (x : xs, ys)) (\y ~(xs, ys) -> (xs, y : ys))) ([], [])

isLeft, isRight :: Either a b -> Bool
isLeft e = either (const True) (const False) e
isRight e = not (isLeft e)

fromLeft :: a -> Either a b -> a
fromLeft other e = either id (const other) e

fromRight :: b -> Either a b -> b
fromRight other e = either (const other) id e
