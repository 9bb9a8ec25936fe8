//! Punctuators and keywords, with their spellings.

use crate::names::Name;

macro_rules! spelled {
    ($(#[$doc:meta])* $kind:ident { $($variant:ident $text:literal $(| $alias:literal)*,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $kind { $($variant,)* }

        impl $kind {
            /// Every spelling: first the usual ones, in the variants' order, then the aliases.
            pub(crate) const ALL: &[(&str, Self)] = &[$(($text, Self::$variant),)* $($(($alias, Self::$variant),)*)*];

            pub(crate) fn text(self) -> &'static str {
                Self::ALL[self as usize].0
            }
        }
    };
}

spelled! {
    /// A punctuator.
    Punct {
        LParen "(", RParen ")", LBracket "[", RBracket "]", LBrace "{", RBrace "}",
        Dot ".", Arrow "->", Increment "++", Decrement "--", Amp "&", Star "*", Plus "+", Minus "-",
        Tilde "~", Bang "!", Slash "/", Percent "%", Shl "<<", Shr ">>", Lt "<", Gt ">", Le "<=", Ge ">=",
        Eq "==", Ne "!=", Caret "^", Pipe "|", AndAnd "&&", OrOr "||", Question "?", Colon ":",
        Semicolon ";", Ellipsis "...", Assign "=", MulAssign "*=", DivAssign "/=", RemAssign "%=",
        AddAssign "+=", SubAssign "-=", ShlAssign "<<=", ShrAssign ">>=", AndAssign "&=",
        XorAssign "^=", OrAssign "|=", Comma ",", Hash "#", HashHash "##",
    }
}

spelled! {
    /// A keyword. The order matters: those up to `Typeof` start a type name, and those up to
    /// `StaticAssert` a declaration.
    Keyword {
        Void "void", Bool "_Bool", Char "char", Short "short", Int "int", Long "long", Float "float",
        Double "double", Signed "signed" | "__signed__" | "__signed", Unsigned "unsigned",
        Complex "_Complex" | "_Imaginary", Atomic "_Atomic", Struct "struct", Union "union", Enum "enum",
        Const "const" | "__const" | "__const__", Volatile "volatile" | "__volatile__" | "__volatile",
        Restrict "restrict" | "__restrict" | "__restrict__", VaList "__builtin_va_list",
        Attribute "__attribute__" | "__attribute", Typeof "__typeof__" | "__typeof",
        Typedef "typedef", Extern "extern", Static "static", Auto "auto", Register "register",
        ThreadLocal "_Thread_local" | "__thread", Inline "inline" | "__inline" | "__inline__",
        Noreturn "_Noreturn", Alignas "_Alignas", StaticAssert "_Static_assert",
        If "if", Else "else", While "while", Do "do", For "for", Switch "switch", Case "case",
        Default "default", Goto "goto", Break "break", Continue "continue", Return "return",
        Sizeof "sizeof", Alignof "_Alignof" | "__alignof__", Generic "_Generic",
        Extension "__extension__", Asm "__asm__" | "__asm", FunctionName "__func__" | "__FUNCTION__",
        Offsetof "__builtin_offsetof", VaStart "__builtin_va_start", VaArg "__builtin_va_arg",
        VaCopy "__builtin_va_copy", Expect "__builtin_expect",
    }
}

impl Keyword {
    /// The session interns the keywords first, so their names are their places in `ALL`.
    pub(crate) fn from_name(name: Name) -> Option<Self> {
        Self::ALL.get(name.0 as usize).map(|entry| entry.1)
    }
}

impl Punct {
    /// The longest punctuator at the start of `text`, digraphs included, and its length.
    pub(crate) fn scan(text: &[u8]) -> Option<(Self, usize)> {
        use Punct::*;
        Some(match text {
            [b'%', b':', b'%', b':', ..] => (HashHash, 4),
            [b'.', b'.', b'.', ..] => (Ellipsis, 3),
            [b'<', b'<', b'=', ..] => (ShlAssign, 3),
            [b'>', b'>', b'=', ..] => (ShrAssign, 3),
            [b'-', b'>', ..] => (Arrow, 2),
            [b'+', b'+', ..] => (Increment, 2),
            [b'-', b'-', ..] => (Decrement, 2),
            [b'<', b'<', ..] => (Shl, 2),
            [b'>', b'>', ..] => (Shr, 2),
            [b'<', b'=', ..] => (Le, 2),
            [b'>', b'=', ..] => (Ge, 2),
            [b'=', b'=', ..] => (Eq, 2),
            [b'!', b'=', ..] => (Ne, 2),
            [b'&', b'&', ..] => (AndAnd, 2),
            [b'|', b'|', ..] => (OrOr, 2),
            [b'*', b'=', ..] => (MulAssign, 2),
            [b'/', b'=', ..] => (DivAssign, 2),
            [b'%', b'=', ..] => (RemAssign, 2),
            [b'+', b'=', ..] => (AddAssign, 2),
            [b'-', b'=', ..] => (SubAssign, 2),
            [b'&', b'=', ..] => (AndAssign, 2),
            [b'^', b'=', ..] => (XorAssign, 2),
            [b'|', b'=', ..] => (OrAssign, 2),
            [b'#', b'#', ..] => (HashHash, 2),
            [b'<', b':', ..] => (LBracket, 2),
            [b':', b'>', ..] => (RBracket, 2),
            [b'<', b'%', ..] => (LBrace, 2),
            [b'%', b'>', ..] => (RBrace, 2),
            [b'%', b':', ..] => (Hash, 2),
            [first, ..] => (Self::BY_BYTE[usize::from(*first)]?, 1),
            [] => return None,
        })
    }

    const BY_BYTE: &[Option<Self>; 256] = &{
        let (mut table, mut index) = ([None; 256], 0);
        while index < Self::ALL.len() {
            if let ([byte], punct) = (Self::ALL[index].0.as_bytes(), Self::ALL[index].1) {
                table[*byte as usize] = Some(punct);
            }
            index += 1;
        }
        table
    };

    /// How tightly this binds as a binary operator, from 1 for `||` to 10 for `*`; otherwise 0.
    pub(crate) fn precedence(self) -> u8 {
        use Punct::*;
        match self {
            OrOr => 1,
            AndAnd => 2,
            Pipe => 3,
            Caret => 4,
            Amp => 5,
            Eq | Ne => 6,
            Lt | Gt | Le | Ge => 7,
            Shl | Shr => 8,
            Plus | Minus => 9,
            Star | Slash | Percent => 10,
            _ => 0,
        }
    }

    /// The operator inside a compound assignment: `+` for `+=`.
    pub(crate) fn compounded(self) -> Option<Self> {
        use Punct::*;
        Some(match self {
            MulAssign => Star,
            DivAssign => Slash,
            RemAssign => Percent,
            AddAssign => Plus,
            SubAssign => Minus,
            ShlAssign => Shl,
            ShrAssign => Shr,
            AndAssign => Amp,
            XorAssign => Caret,
            OrAssign => Pipe,
            _ => return None,
        })
    }
}
