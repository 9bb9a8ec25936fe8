module Data.Maybe (Maybe (..), maybe, module Data.Maybe) where

isJust, isNothing :: Maybe a -> Bool
isJust m = maybe False (const True) m
isNothing m = not (isJust m)

fromJust :: Maybe a -> a
fromJust m = fromMaybe (error "Maybe.fromJust: Nothing") m

fromMaybe :: a -> Maybe a -> a
fromMaybe absent m = maybe absent id m

listToMaybe :: [a] -> Maybe a
listToMaybe [] = Nothing
listToMaybe (x : _) = Just x

maybeToList :: Maybe a -> [a]
maybeToList m = maybe [] (: []) m

catMaybes :: [Maybe a] -> [a]
catMaybes ms = [x | Just x <- ms]

mapMaybe :: (a -> Maybe b) -> [a] -> [b]
mapMaybe f xs = [y | x <- xs, Just y <- [f x]]
