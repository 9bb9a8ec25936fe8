-- | The evaluator. A call in tail position in Lisp is one in Haskell, so a loop takes no stack.
module Lisp.Eval (eval, extend) where

import Control.Monad
import Data.IORef
import Failure
import Lisp.Value

eval :: Scope -> Value -> IO Value
eval scope = \case
  Symbol name -> find name scope >>= readIORef
  form@(List (Symbol name : operands)) | Just special <- lookup name specialForms ->
    maybe (failWith ("malformed " ++ written form)) ($ scope) (special operands)
  List (operator : operands) -> do
    function <- eval scope operator
    mapM (eval scope) operands >>= apply function
  constant -> return constant

apply :: Value -> [Value] -> IO Value
apply function arguments = case function of
  Builtin name body -> case body arguments of
    Just action -> action >>= (return $!)
    Nothing -> failWith ("wrong arguments in " ++ written (List (Symbol name : arguments)))
  Closure parameters body scope
    | length parameters == length arguments -> extend (zip parameters arguments) scope >>= sequentially body
    | otherwise -> failWith ("expected " ++ show (length parameters) ++ " arguments, got " ++ show (length arguments))
  _ -> failWith (written function ++ " is not a function")

find :: String -> Scope -> IO (IORef Value)
find name [] = failWith (name ++ " is not defined")
find name (frame : outer) = readIORef frame >>= maybe (find name outer) return . lookup name

-- | Adds a frame.
extend :: [(String, Value)] -> Scope -> IO Scope
extend bindings scope = (: scope) <$> (mapM (\(name, value) -> (name,) <$> newIORef value) bindings >>= newIORef)

-- | Each gives 'Nothing' for operands of the wrong shape.
specialForms :: [(String, [Value] -> Maybe (Scope -> IO Value))]
specialForms =
  [ ("if", \case
      [test, yes] -> Just (branch test (`eval` yes) (constantly Void))
      [test, yes, no] -> Just (branch test (`eval` yes) (`eval` no))
      _ -> Nothing)
  , ("quote", \case [value] -> Just (constantly value); _ -> Nothing)
  , ("define", \case
      [Symbol name, value] -> Just (define name (`eval` value))
      List (Symbol name : parameters) : body -> define name <$> lambda parameters body
      _ -> Nothing)
  , ("lambda", \case List parameters : body -> lambda parameters body; _ -> Nothing)
  , ("let", \case
      List bindings : body@(_ : _) -> letIn body <$> mapM binding bindings
      _ -> Nothing)
  , ("begin", Just . sequentially)
  , ("cond", cond)
  , ("set!", \case [Symbol name, value] -> Just (assign name value); _ -> Nothing)
  , ("and", Just . junction True)
  , ("or", Just . junction False)
  ]
  where
    binding = \case List [Symbol name, value] -> Just (name, value); _ -> Nothing
    letIn body bindings scope = do
      values <- mapM (eval scope . snd) bindings
      extend (zip (map fst bindings) values) scope >>= sequentially body
    assign name value scope = Void <$ join (writeIORef <$> find name scope <*> eval scope value)

constantly :: Value -> Scope -> IO Value
constantly value _ = return value

branch :: Value -> (Scope -> IO Value) -> (Scope -> IO Value) -> Scope -> IO Value
branch test yes no scope = eval scope test >>= \value -> if isTrue value then yes scope else no scope

sequentially :: [Value] -> Scope -> IO Value
sequentially [] _ = return Void
sequentially [final] scope = eval scope final
sequentially (first : rest) scope = eval scope first >> sequentially rest scope

-- | Goes on while each value's truth is the given one.
junction :: Bool -> [Value] -> Scope -> IO Value
junction truth [] _ = return (Bool truth)
junction _ [final] scope = eval scope final
junction truth (first : rest) scope =
  eval scope first >>= \value -> if isTrue value == truth then junction truth rest scope else return value

cond :: [Value] -> Maybe (Scope -> IO Value)
cond = \case
  [] -> Just (constantly Void)
  [List (Symbol "else" : body)] -> Just (sequentially body)
  List [test] : rest -> Just (junction False [test, List (Symbol "cond" : rest)])
  List (test : body) : rest -> branch test (sequentially body) <$> cond rest
  _ -> Nothing

lambda :: [Value] -> [Value] -> Maybe (Scope -> IO Value)
lambda parameters body = do
  names <- forM parameters (\case Symbol name -> Just name; _ -> Nothing)
  guard (not (null body))
  Just (return . Closure names body)

define :: String -> (Scope -> IO Value) -> Scope -> IO Value
define name compute scope = do
  value <- compute scope
  let frame = head scope
  variables <- readIORef frame
  Void <$ case lookup name variables of
    Just variable -> writeIORef variable value
    Nothing -> newIORef value >>= \variable -> writeIORef frame ((name, variable) : variables)
