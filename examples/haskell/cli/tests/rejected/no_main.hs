module Main where

answer = 42
