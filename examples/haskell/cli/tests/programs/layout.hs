module Main (main) where

area r = let p = 3; q = 4
             s = p + q in r * s

braces = let { a = 1
; b = 2 ;; } in a + b

closedByParenthesis x = (case x of Just n -> n
                                   Nothing -> 0) + 1

closedByComma = [let y = 1 in y, case 2 of z -> z, 3]

classify n = case n of
  0 -> zero
  _ | even n -> "even"
    | otherwise -> odd'
    where odd' = "odd"
  where
  zero = "zero"

emptyWhere = 7 where

main = do
  print (area 2, braces, closedByParenthesis (Just 4), closedByComma)
  if emptyWhere > 3
  then putStrLn "then lines up with if"
  else putStrLn "no"
  let
    long =
      map classify
        [0, 1, 2]
  print long
  do { putStr "a"; putStr "b"
     ; putStrLn "c" }
  let n = 5 in print n
  r <- return 1 >>= \x -> do
    let y = x + 1
    return y
  print r
  if r == 0 then return () else do
  putStrLn "a do block may share its column"
  print [x | let k = 2, x <- [1 .. 6], x `mod` k == 0]
  where _unused = ()
