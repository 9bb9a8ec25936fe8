module Counter (Counter, start) where

newtype Counter = Counter Int deriving Show

start :: Counter
start = Counter 0
