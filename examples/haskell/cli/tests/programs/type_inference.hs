import Data.Maybe (fromMaybe)

data Term = Var String | Lam String Term | Term :@ Term | Number Int
data Type = TVar Int | TInt | Type :-> Type deriving Eq
infixr 5 :->

instance Show Type where
  showsPrec _ (TVar n) = showChar (['a' ..] !! n)
  showsPrec _ TInt = showString "Int"
  showsPrec d (a :-> b) = showParen (d > 0) $ showsPrec 1 a . showString " -> " . shows b

type Subst = [(Int, Type)]

apply :: Subst -> Type -> Type
apply s t@(TVar n) = maybe t (apply s) (lookup n s)
apply s (a :-> b) = apply s a :-> apply s b
apply _ t = t

unify :: Subst -> Type -> Type -> Either String Subst
unify s x y = case (apply s x, apply s y) of
  (a, b) | a == b -> Right s
  (TVar n, t) -> bind n t
  (t, TVar n) -> bind n t
  (a :-> b, c :-> d) -> unify s a c >>= \s' -> unify s' b d
  (a, b) -> Left (show a ++ " is not " ++ show b)
  where
    bind n t | occurs t = Left "infinite type"
             | otherwise = Right ((n, t) : s)
      where occurs (a :-> b) = occurs a || occurs b
            occurs other = other == TVar n

infer env (next, s) term = case term of
  Number _ -> return (TInt, (next, s))
  Var x -> return (fromMaybe TInt (lookup x env), (next, s))
  Lam x body -> do
    (t, state) <- infer ((x, TVar next) : env) (next + 1, s) body
    return (TVar next :-> t, state)
  f :@ a -> do
    (tf, state) <- infer env (next + 1, s) f
    (ta, (next', s')) <- infer env state a
    s'' <- unify s' tf (ta :-> TVar next)
    return (TVar next, (next', s''))

main = mapM_ (putStrLn . either id (\(t, (_, s)) -> show (apply s t)) . infer [] (0, []))
  [ Lam "f" (Lam "g" (Lam "x" (Var "f" :@ (Var "g" :@ Var "x"))))
  , Lam "x" (Var "x" :@ Var "x")
  , Number 1 :@ Number 2
  ]
