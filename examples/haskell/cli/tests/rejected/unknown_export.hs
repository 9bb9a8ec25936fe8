module Main
  ( main
  , missing
  ) where

main = return ()
