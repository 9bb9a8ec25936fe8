infixr 5 :+:
infixl 6 `Plus`

data Expr = Lit Int | Expr :+: Expr | Expr `Plus` Expr | (:*) Expr Expr | Neg Expr deriving Show
data Record = Record { field :: Maybe Int, (<+>) :: Double } | (:%) { top :: Int } | None {} deriving Show
newtype Identity a = Identity { runIdentity :: a } deriving Show
data Phantom a = Phantom deriving Show
data Backslash = Int :\ Int deriving Show

main :: IO ()
main = do
  print (Lit 1 :+: Lit (-2) :+: Lit 3)
  print ((Lit 1 `Plus` Lit 2) `Plus` Neg (Lit 3 :+: Lit 4))
  print ((:*) (Lit 1) (Lit 2), 1 :\ (-2))
  print [Record (Just (-1)) (-0.5), (:%) 3, None]
  print (Just (Identity [Left 1, Right "s"]))
  print (Phantom :: Phantom (Int -> Int))
  putStrLn (showsPrec 11 (Lit 1) "" ++ showsPrec 5 (Lit 1 :+: Lit 2) "" ++ showsPrec 6 (Lit 1 :+: Lit 2) "")
