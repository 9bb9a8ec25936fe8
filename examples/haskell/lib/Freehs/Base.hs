{-# LANGUAGE NoImplicitPrelude #-}
-- | The primitive types, and the classes that everything else builds on.
module Freehs.Base where

infixr 9 .
infixl 7 *
infixl 6 +, -
infixr 6 <>
infixr 5 ++
infix 4 ==, /=, <, <=, >=, >
infixl 4 <$>, <$, <*>, <*, *>
infixr 3 &&
infixl 3 <|>
infixr 2 ||
infixl 1 >>, >>=
infixr 1 =<<
infixr 0 $, $!, `seq`

data Char
data Int
data Integer
data Double
data IO a
data Bool = False | True
data Ordering = LT | EQ | GT
data Maybe a = Nothing | Just a
data Either a b = Left a | Right b
type String = [Char]

foreign import prim "seq" seq :: a -> b -> b
foreign import prim "coerce" unsafeCoerce :: a -> b
foreign import prim "coerce" fromConstructorTag :: Int -> a
foreign import prim "tag" constructorTag :: a -> Int

-- These compare Int, Char and Integer, and constructors with no fields.
foreign import prim "equal" primEqual :: a -> a -> Bool
foreign import prim "unequal" primUnequal :: a -> a -> Bool
foreign import prim "less" primLess :: a -> a -> Bool
foreign import prim "atMost" primAtMost :: a -> a -> Bool
foreign import prim "greater" primGreater :: a -> a -> Bool
foreign import prim "atLeast" primAtLeast :: a -> a -> Bool

foreign import prim "add" addInt :: Int -> Int -> Int
foreign import prim "subtract" subtractInt :: Int -> Int -> Int
foreign import prim "multiply" multiplyInt :: Int -> Int -> Int
foreign import prim "quot" quotInt :: Int -> Int -> Int
foreign import prim "rem" remInt :: Int -> Int -> Int
foreign import prim "and" andInt :: Int -> Int -> Int
foreign import prim "or" orInt :: Int -> Int -> Int
foreign import prim "xor" xorInt :: Int -> Int -> Int
foreign import prim "shiftLeft" shiftLeftInt :: Int -> Int -> Int
foreign import prim "shiftRight" shiftRightInt :: Int -> Int -> Int
foreign import prim "addInteger" addInteger :: Integer -> Integer -> Integer
foreign import prim "subtractInteger" subtractInteger :: Integer -> Integer -> Integer
foreign import prim "multiplyInteger" multiplyInteger :: Integer -> Integer -> Integer
foreign import prim "wrap" integerToInt :: Integer -> Int
foreign import prim "coerce" intToInteger :: Int -> Integer
foreign import prim "coerce" ord :: Char -> Int
foreign import prim "coerce" unsafeChr :: Int -> Char

foreign import prim "returnIO" returnIO :: a -> IO a
foreign import prim "bindIO" bindIO :: IO a -> (a -> IO b) -> IO b
foreign import prim "raise" raise :: Raised -> a
foreign import prim "raiseIO" raiseIO :: Raised -> IO a

-- | What the machine throws: a cause, a text, and the exception if the program made one.
-- A program that never catches therefore needs no exception types.
data Raised = Raised Cause String (Maybe Opaque)

-- | A @SomeException@, which is defined later.
data Opaque

-- | The order is that of @Cause@ in the runtime.
data Cause
  = CausedByOther | CausedByZero | CausedByOverflow | CausedByHeap | CausedByStack | CausedByLoop
  | CausedByDeadlock | CausedByInterrupt | CausedByNotFound | CausedByExists | CausedByPermission
  | CausedByFull | CausedByArgument | CausedByBusy | CausedByType | CausedByUnsupported
  | CausedByDevice | CausedByUser | CausedByKill | CausedByError | CausedByPattern | CausedByMethod
  | CausedBySelector | CausedByField | CausedByRatio | CausedByExit Int

failWith :: Cause -> String -> a
failWith cause text = raise (Raised cause text Nothing)

error, errorWithoutStackTrace, patternFail, noMethod :: String -> a
error text = failWith CausedByError text
errorWithoutStackTrace text = error text
patternFail text = failWith CausedByPattern text
noMethod text = failWith CausedByMethod text

recordSelectFail, recordConstructFail :: String -> a
recordSelectFail text = failWith CausedBySelector text
recordConstructFail text = failWith CausedByField text

undefined :: a
undefined = error "Prelude.undefined"

data TypeRep = TypeRep String [TypeRep]

class Typeable a where
  typeOf :: a -> TypeRep

class Eq a where
  (==), (/=) :: a -> a -> Bool
  x == y = not (x /= y)
  x /= y = not (x == y)

class Eq a => Ord a where
  compare :: a -> a -> Ordering
  (<), (<=), (>), (>=) :: a -> a -> Bool
  max, min :: a -> a -> a
  compare x y
    | x == y = EQ
    | x <= y = LT
    | otherwise = GT
  x < y = case compare x y of { LT -> True; _ -> False }
  x <= y = case compare x y of { GT -> False; _ -> True }
  x > y = case compare x y of { GT -> True; _ -> False }
  x >= y = case compare x y of { LT -> False; _ -> True }
  max x y = if x <= y then y else x
  min x y = if x <= y then x else y

class Bounded a where
  minBound, maxBound :: a

class Num a where
  (+), (-), (*) :: a -> a -> a
  negate, abs, signum :: a -> a
  fromInteger :: Integer -> a
  x - y = x + negate y
  negate x = 0 - x

class Semigroup a where
  (<>) :: a -> a -> a

class Semigroup a => Monoid a where
  mempty :: a
  mappend :: a -> a -> a
  mconcat :: [a] -> a
  mappend = (<>)
  mconcat xs = foldrList mappend mempty xs

class Functor f where
  fmap :: (a -> b) -> f a -> f b
  (<$) :: a -> f b -> f a
  x <$ m = fmap (const x) m

class Functor f => Applicative f where
  pure :: a -> f a
  (<*>) :: f (a -> b) -> f a -> f b
  liftA2 :: (a -> b -> c) -> f a -> f b -> f c
  (*>) :: f a -> f b -> f b
  (<*) :: f a -> f b -> f a
  f <*> x = liftA2 id f x
  liftA2 f x y = fmap f x <*> y
  x *> y = (id <$ x) <*> y
  x <* y = liftA2 const x y

class Applicative f => Alternative f where
  empty :: f a
  (<|>) :: f a -> f a -> f a
  some, many :: f a -> f [a]
  some p = let more = liftA2 (:) p (more <|> pure []) in more
  many p = let more = liftA2 (:) p more <|> pure [] in more

class Applicative m => Monad m where
  (>>=) :: m a -> (a -> m b) -> m b
  (>>) :: m a -> m b -> m b
  return :: a -> m a
  m >> k = m >>= const k
  return = pure

class Monad m => MonadFail m where
  fail :: String -> m a

class (Alternative m, Monad m) => MonadPlus m where
  mzero :: m a
  mplus :: m a -> m a -> m a
  mzero = empty
  mplus = (<|>)

id :: a -> a
id x = x

const :: a -> b -> a
const x _ = x

(.) :: (b -> c) -> (a -> b) -> a -> c
(f . g) x = f (g x)

flip :: (a -> b -> c) -> b -> a -> c
flip f x y = f y x

($), ($!) :: (a -> b) -> a -> b
f $ x = f x
f $! x = x `seq` f x

until :: (a -> Bool) -> (a -> a) -> a -> a
until done step x = if done x then x else until done step (step x)

asTypeOf :: a -> a -> a
asTypeOf x _ = x

(&&), (||) :: Bool -> Bool -> Bool
x && y = if x then y else False
x || y = if x then True else y

not :: Bool -> Bool
not x = if x then False else True

otherwise :: Bool
otherwise = True

fst :: (a, b) -> a
fst (x, _) = x

snd :: (a, b) -> b
snd (_, y) = y

curry :: ((a, b) -> c) -> a -> b -> c
curry f x y = f (x, y)

uncurry :: (a -> b -> c) -> (a, b) -> c
uncurry f pair = f (fst pair) (snd pair)

maybe :: b -> (a -> b) -> Maybe a -> b
maybe absent _ Nothing = absent
maybe _ f (Just x) = f x

either :: (a -> c) -> (b -> c) -> Either a b -> c
either f _ (Left x) = f x
either _ g (Right y) = g y

subtract :: Num a => a -> a -> a
subtract x y = y - x

(<$>) :: Functor f => (a -> b) -> f a -> f b
(<$>) = fmap

(=<<) :: Monad m => (a -> m b) -> m a -> m b
k =<< m = m >>= k

when, unless :: Applicative f => Bool -> f () -> f ()
when condition action = if condition then action else pure ()
unless condition action = if condition then pure () else action

map :: (a -> b) -> [a] -> [b]
map _ [] = []
map f (x : xs) = f x : map f xs

(++) :: [a] -> [a] -> [a]
[] ++ ys = ys
(x : xs) ++ ys = x : (xs ++ ys)

foldrList :: (a -> b -> b) -> b -> [a] -> b
foldrList f z list = go list
  where
    go [] = z
    go (x : xs) = f x (go xs)

concatMapList :: (a -> [b]) -> [a] -> [b]
concatMapList _ [] = []
concatMapList f (x : xs) = f x ++ concatMapList f xs

forceList :: [a] -> ()
forceList [] = ()
forceList (x : xs) = x `seq` forceList xs

eqString :: String -> String -> Bool
eqString = (==)

thenCompare :: Ordering -> Ordering -> Ordering
thenCompare EQ next = next
thenCompare decided _ = decided

primCompare :: a -> a -> Ordering
primCompare x y
  | primLess x y = LT
  | primEqual x y = EQ
  | otherwise = GT

instance Eq Int where { (==) = primEqual; (/=) = primUnequal }
instance Eq Integer where { (==) = primEqual; (/=) = primUnequal }
instance Eq Char where { (==) = primEqual; (/=) = primUnequal }
instance Eq Bool where { (==) = primEqual; (/=) = primUnequal }
instance Eq Ordering where { (==) = primEqual; (/=) = primUnequal }
instance Eq () where { (==) = primEqual }

instance Ord Int where
  { compare = primCompare; (<) = primLess; (<=) = primAtMost; (>) = primGreater; (>=) = primAtLeast }
instance Ord Integer where
  { compare = primCompare; (<) = primLess; (<=) = primAtMost; (>) = primGreater; (>=) = primAtLeast }
instance Ord Char where
  { compare = primCompare; (<) = primLess; (<=) = primAtMost; (>) = primGreater; (>=) = primAtLeast }
instance Ord Bool where { compare = primCompare }
instance Ord Ordering where { compare = primCompare }
instance Ord () where { compare = primCompare }

instance Bounded Int where { minBound = negate maxBound - 1; maxBound = 9223372036854775807 }
instance Bounded Char where { minBound = '\0'; maxBound = '\1114111' }
instance Bounded Bool where { minBound = False; maxBound = True }
instance Bounded Ordering where { minBound = LT; maxBound = GT }
instance Bounded () where { minBound = (); maxBound = () }

instance Num Int where
  (+) = addInt
  (-) = subtractInt
  (*) = multiplyInt
  abs x = if x < 0 then negate x else x
  signum x = constructorTag (compare x 0) - 1
  fromInteger = integerToInt

instance Num Integer where
  (+) = addInteger
  (-) = subtractInteger
  (*) = multiplyInteger
  abs x = if x < 0 then negate x else x
  signum x = intToInteger (constructorTag (compare x 0) - 1)
  fromInteger x = x

instance Eq TypeRep where
  TypeRep a as == TypeRep b bs = a == b && as == bs

instance Eq a => Eq [a] where
  [] == [] = True
  (x : xs) == (y : ys) = x == y && xs == ys
  _ == _ = False

instance Ord a => Ord [a] where
  compare [] [] = EQ
  compare [] _ = LT
  compare _ [] = GT
  compare (x : xs) (y : ys) = compare x y `thenCompare` compare xs ys

instance Eq a => Eq (Maybe a) where
  Nothing == Nothing = True
  Just x == Just y = x == y
  _ == _ = False

instance Ord a => Ord (Maybe a) where
  compare (Just x) (Just y) = compare x y
  compare x y = compare (constructorTag x) (constructorTag y)

instance (Eq a, Eq b) => Eq (Either a b) where
  Left x == Left y = x == y
  Right x == Right y = x == y
  _ == _ = False

instance (Ord a, Ord b) => Ord (Either a b) where
  compare (Left x) (Left y) = compare x y
  compare (Right x) (Right y) = compare x y
  compare x y = compare (constructorTag x) (constructorTag y)

instance Semigroup [a] where { (<>) = (++) }
instance Monoid [a] where { mempty = [] }
instance Functor [] where { fmap = map }
instance Applicative [] where { pure x = [x]; fs <*> xs = concatMapList (`map` xs) fs }
instance Monad [] where { xs >>= f = concatMapList f xs }
instance MonadFail [] where { fail _ = [] }
instance Alternative [] where { empty = []; (<|>) = (++) }
instance MonadPlus []

instance Functor Maybe where { fmap f m = maybe Nothing (Just . f) m }
instance Applicative Maybe where { pure = Just; f <*> m = f >>= (<$> m); m *> k = m >> k }
instance Monad Maybe where { m >>= k = maybe Nothing k m }
instance MonadFail Maybe where { fail _ = Nothing }
instance MonadPlus Maybe

instance Alternative Maybe where
  empty = Nothing
  Nothing <|> other = other
  found <|> _ = found

instance Functor IO where { fmap f m = m `bindIO` \x -> returnIO (f x) }
instance Monad IO where { (>>=) = bindIO }
instance MonadFail IO where { fail text = raiseIO (Raised CausedByUser text Nothing) }

instance Applicative IO where
  pure = returnIO
  f <*> m = f `bindIO` (<$> m)
  liftA2 f m k = m `bindIO` \x -> fmap (f x) k
  m *> k = m `bindIO` const k
