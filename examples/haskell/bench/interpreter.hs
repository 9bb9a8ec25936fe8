-- Parses a small language with monadic combinators, and runs it in a state monad.
import Control.Applicative (Applicative (..))
import Control.Monad
import Data.Char

newtype Action s a = Action { run :: s -> Maybe (a, s) }

instance Functor (Action s) where fmap = liftM
instance Applicative (Action s) where { pure = return; (<*>) = ap }
instance Monad (Action s) where
  return x = Action (\s -> Just (x, s))
  m >>= k = Action (\s -> run m s >>= \(x, t) -> run (k x) t)

data Expr = Number Int | Name Char | Binary Char Expr Expr | Assign Char Expr | While Expr [Expr]

orElse :: Action s a -> Action s a -> Action s a
orElse p q = Action (\s -> run p s `mplus` run q s)

token :: (Char -> Bool) -> Action String Char
token wanted = Action (\s -> case dropWhile isSpace s of { c : rest | wanted c -> Just (c, rest); _ -> Nothing })

several :: Action s a -> Action s [a]
several p = liftM2 (:) p (several p) `orElse` return []

expression :: Action String Expr
expression = foldr1 orElse
  [ liftM2 Assign (token (== '=') >> token isAlpha) expression
  , liftM3 (\test body _ -> While test body) (token (== '{') >> expression) (several expression) (token (== '}'))
  , liftM3 Binary (token (`elem` "+-*%")) expression expression
  , liftM (Number . digitToInt) (token isDigit)
  , liftM Name (token isAlpha) ]

evaluate :: Expr -> Action [(Char, Int)] Int
evaluate (Number n) = return n
evaluate (Name v) = Action (\s -> fmap (\n -> (n, s)) (lookup v s))
evaluate (Binary o a b) = liftM2 (case o of { '+' -> (+); '-' -> (-); '*' -> (*); _ -> mod }) (evaluate a) (evaluate b)
evaluate (Assign v e) = evaluate e >>= \n -> Action (\s -> let t = filter ((/= v) . fst) s in n `seq` length t `seq` Just (n, (v, n) : t))
evaluate loop@(While test body) = evaluate test >>= \n -> if n == 0 then return 0 else mapM_ evaluate body >> evaluate loop

main :: IO ()
main = print (run (several expression) program >>= \(steps, _) -> fmap (last . fst) (run (mapM evaluate steps) []))
  where
    program = "=t0 =i**99 9 {i =j**99 2 {j =t%+*ijt*9*97 =j-j1} =i-i1} t"
