//! `LANGUAGE` pragmas.

use super::{Fault, Pos, Result, reject};

/// Extensions that are always on, so that naming one changes nothing.
const ALWAYS_ON: &[&str] = &[
    "BangPatterns",
    "BinaryLiterals",
    "ConstrainedClassMethods",
    "DeriveFoldable",
    "DeriveFunctor",
    "DeriveTraversable",
    "EmptyCase",
    "EmptyDataDecls",
    "ExistentialQuantification",
    "ExplicitForAll",
    "FlexibleContexts",
    "FlexibleInstances",
    "ForeignFunctionInterface",
    "GeneralisedNewtypeDeriving",
    "GeneralizedNewtypeDeriving",
    "Haskell2010",
    "ImportQualifiedPost",
    "InstanceSigs",
    "KindSignatures",
    "LambdaCase",
    "MultiWayIf",
    "NamedFieldPuns",
    "NumericUnderscores",
    "PatternGuards",
    "RecordWildCards",
    "Safe",
    "Trustworthy",
    "TupleSections",
    "TypeSynonymInstances",
];

/// The extensions that change what a module means.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extensions {
    pub no_implicit_prelude: bool,
    pub no_monomorphism_restriction: bool,
    /// Whether the variables in a class or instance head scope over its methods.
    pub scoped_type_variables: bool,
}

/// For syntax that only an extension allows.
pub(super) fn unsupported(pos: Pos, extension: &str) -> Box<Fault> {
    pos.fault(format!("this needs the language extension `{extension}`, which is not supported"))
}

impl Extensions {
    /// Reads the text between `{-#` and `#-}`. Other pragmas are only hints.
    pub(super) fn read(&mut self, pragma: &str, pos: Pos) -> Result<()> {
        let mut words = pragma.split(|c: char| c.is_whitespace() || c == ',');
        let keyword = words.find(|word| !word.is_empty());
        if !keyword.is_some_and(|word| word.eq_ignore_ascii_case("LANGUAGE")) {
            return Ok(());
        }
        for word in words.filter(|word| !word.is_empty()) {
            match word {
                "NoImplicitPrelude" => self.no_implicit_prelude = true,
                "NoMonomorphismRestriction" => self.no_monomorphism_restriction = true,
                "ScopedTypeVariables" => self.scoped_type_variables = true,
                _ if ALWAYS_ON.contains(&word) => {}
                _ => reject!(pos, "the language extension `{word}` is not supported"),
            }
        }
        Ok(())
    }
}
