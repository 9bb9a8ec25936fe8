//! The library names that the compiler refers to.
//!
//! Modules under `Freehs.` start with `{-# LANGUAGE NoImplicitPrelude #-}` and import no cycle.
//! Each uses only the syntax and deriving whose names it defines or imports, directly or not. The
//! Prelude imports every module named here, so every program must load it.

/// For each defining module, the types, classes and values that the front end may use. A class
/// brings its standard methods, and a type its constructors.
///
/// | name | type or definition |
/// |---|---|
/// | `patternFail`, `noMethod`, `recordSelectFail`, `recordConstructFail` | `String -> a`, given the whole message |
/// | `eqString` | `String -> String -> Bool` |
/// | `constructorTag` | `a -> Int` |
/// | `fromConstructorTag` | `Int -> a`, for constructors with no fields |
/// | `thenCompare` | `Ordering -> Ordering -> Ordering` |
/// | `Typeable` | `class Typeable a where typeOf :: a -> TypeRep`. The front end solves it for every type, as if by `instance (Typeable a, Typeable b) => Typeable (T a b) where typeOf _ = TypeRep "Module.T" [typeOf (undefined :: a), typeOf (undefined :: b)]`, and ignores `deriving Typeable` |
/// | `derivedToEnum` | `String -> Int -> Int -> a`: the type's name, its last tag, the argument |
/// | `derivedSucc`, `derivedPred` | `String -> Int -> a -> a`, likewise |
/// | `boundedEnumFrom` | `Int -> a -> [a]`: the last tag. For derived `enumFrom` |
/// | `boundedEnumFromThen` | `Int -> a -> a -> [a]`, likewise |
/// | `showsConstructor` | `String -> [ShowS] -> Int -> ShowS`: the name, `showsPrec 11` of each field, the precedence |
/// | `showsRecord` | `String -> [(String, ShowS)] -> Int -> ShowS`, with `showsPrec 0` of each field |
/// | `showsInfix` | `String -> Int -> ShowS -> ShowS -> Int -> ShowS`: the operator as shown, its precedence `p`, `showsPrec (p + 1)` of each side |
/// | `Parser` | `newtype Parser a = Parser (ReadS a)`, a `Monad` and an `Alternative` |
/// | `readAlternatives` | `[(Int, Parser a)] -> Int -> ReadS a`: a derived `readsPrec`, from each constructor's precedence (11 with no fields or as a record, 10 if prefix) and parser |
/// | `expect` | `String -> Parser ()`: one lexeme |
/// | `readField` | `Read a => Int -> Parser a`, at that precedence |
/// | `tagRange`, `tagIndex`, `tagInRange` | derived `range`, `index` and `inRange` of an enumeration |
pub const FRONT_END: &[(&str, &[&str])] = &[
    ("Freehs.Base", &["Bool", "Char", "Int", "Integer", "Double", "Ordering", "IO", "String"]),
    ("Freehs.Base", &["Eq", "Ord", "Num", "Bounded", "Functor", "Applicative", "Alternative"]),
    ("Freehs.Base", &["Monad", "MonadFail", "Typeable", "TypeRep"]),
    ("Freehs.Base", &["&&", "||", "not", ".", "++", "map", "otherwise", "error", "undefined"]),
    ("Freehs.Base", &["patternFail", "noMethod", "recordSelectFail", "recordConstructFail"]),
    ("Freehs.Base", &["eqString", "constructorTag", "fromConstructorTag", "thenCompare"]),
    ("Freehs.Show", &["Show", "showsConstructor", "showsRecord", "showsInfix"]),
    ("Freehs.Show", &["showString", "showParen"]),
    ("Freehs.Enum", &["Enum", "derivedToEnum", "derivedSucc", "derivedPred"]),
    ("Freehs.Enum", &["boundedEnumFrom", "boundedEnumFromThen"]),
    ("Freehs.Real", &["Real", "Integral", "Fractional", "RealFrac", "Ratio", "Rational"]),
    ("Freehs.Float", &["Floating", "RealFloat"]),
    ("Freehs.Foldable", &["Foldable", "Traversable"]),
    ("Freehs.Read", &["Read", "Parser", "readAlternatives", "expect", "readField"]),
    ("Freehs.Ix", &["Ix", "tagRange", "tagIndex", "tagInRange"]),
];

/// The globals that the back end calls.
pub const BACK_END: &[&str] =
    &[RUN_MAIN, FORCE_LIST, INTEGER_FROM_DIGITS, DECIMAL, RATIONAL_TO_DOUBLE];

/// `IO a -> IO ()`: runs `main`, reports what it throws, and exits.
pub const RUN_MAIN: &str = "Freehs.IO.runMain";
/// `[a] -> ()`: evaluates a list and its elements.
pub const FORCE_LIST: &str = "Freehs.Base.forceList";
/// `String -> Integer`.
pub const INTEGER_FROM_DIGITS: &str = "Freehs.Real.integerFromDigits";
/// `Integer -> Int -> Rational`: a mantissa times a power of ten.
pub const DECIMAL: &str = "Freehs.Real.decimal";
/// `Rational -> Double`, which the optimiser folds.
pub const RATIONAL_TO_DOUBLE: &str = "Freehs.Float.rationalToDouble";
