isEven 0 = True
isEven n = isOdd (n - 1)

isOdd 0 = False
isOdd n = isEven (n - 1)

pairUp x = let tag y = (x, y) in (tag 'a', tag True)

showAll xs = go xs
  where
    go [] = ""
    go (y : ys) = item y ++ go ys
    item y = "<" ++ show y ++ ">"

-- The signature on `walk` lets `step` be generalised, although each calls the other.
walk :: Int -> String
walk 0 = ""
walk n = step n 'x' ++ step 1 True
step n x = show x ++ walk (n - 1)

main = do
  let identity x = x
      (none, nothing) = ([], Nothing)
  print (identity 1, identity "s", 'a' : none, True : none, maybe 0 succ nothing, maybe "" id nothing)
  print (isEven (10 :: Int), isOdd 7.0, pairUp ())
  putStrLn (showAll [1, 2] ++ showAll "ab" ++ walk 2)
