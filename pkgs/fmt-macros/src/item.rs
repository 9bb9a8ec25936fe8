//! Reads as much of a struct or enum as `derive(Debug)` needs. rustc has already checked its syntax.

use proc_macro::{Delimiter, Group, Ident, Literal, Spacing, TokenStream, TokenTree};

use crate::tokens::{collect, is_punct, is_word, stream, unwrapped};

pub(crate) struct Item {
    pub(crate) name: Ident,
    pub(crate) packed: bool,
    /// The parentheses of each `allow`, which the built-in derive also obeys.
    pub(crate) allowed_lints: Vec<TokenStream>,
    pub(crate) parameters: Vec<Parameter>,
    /// The predicates of the `where` clause.
    pub(crate) predicates: Vec<TokenStream>,
    pub(crate) body: Body,
}

pub(crate) struct Parameter {
    /// The parameter with its bounds, and without its default.
    pub(crate) declaration: TokenStream,
    pub(crate) name: TokenStream,
    pub(crate) is_type: bool,
}

pub(crate) enum Body {
    Struct(Variant),
    Enum(Vec<Variant>),
}

pub(crate) struct Variant {
    pub(crate) name: Ident,
    pub(crate) fields: Vec<Field>,
}

pub(crate) struct Field {
    /// An identifier, or the index of a tuple's field.
    pub(crate) member: TokenTree,
    pub(crate) ty: TokenStream,
}

impl Item {
    /// Gives `None` for a union.
    pub(crate) fn parse(input: TokenStream) -> Option<Self> {
        let tokens = Vec::from_iter(input);
        let keyword = tokens.iter().position(|t| is_word(t, "struct") || is_word(t, "enum"))?;
        let [TokenTree::Ident(name), rest @ ..] = &tokens[keyword + 1..] else { return None };

        let generics_len = bracketed_len(rest);
        let (generics, rest) = rest.split_at(generics_len);
        let parameters = generics.get(1..generics_len.saturating_sub(1)).unwrap_or_default();

        let (fields, clause) = match rest {
            [TokenTree::Group(fields), clause @ .., _] => (Some(fields), clause),
            [clause @ .., TokenTree::Group(fields)] => (Some(fields), clause),
            [clause @ .., _] => (None, clause),
            [] => return None,
        };
        let body = if is_word(&tokens[keyword], "enum") {
            Body::Enum(parse_variants(fields?))
        } else {
            Body::Struct(Variant { name: name.clone(), fields: parse_fields(fields) })
        };
        Some(Self {
            name: name.clone(),
            packed: attributes(&tokens[..keyword], "repr")
                .any(|hints| flattened(hints.stream()).iter().any(|hint| is_word(hint, "packed"))),
            allowed_lints: attributes(&tokens[..keyword], "allow").map(stream).collect(),
            parameters: split(parameters, ',').into_iter().map(parameter).collect(),
            predicates: split(clause.get(1..).unwrap_or_default(), ',')
                .into_iter()
                .map(collect)
                .collect(),
            body,
        })
    }

    pub(crate) fn variants(&self) -> &[Variant] {
        match &self.body {
            Body::Struct(variant) => std::slice::from_ref(variant),
            Body::Enum(variants) => variants,
        }
    }
}

/// The parentheses of each `#[NAME(..)]` in `tokens`.
fn attributes(tokens: &[TokenTree], name: &str) -> impl Iterator<Item = Group> {
    tokens.iter().filter_map(|token| {
        let TokenTree::Group(attribute) = token else { return None };
        let [path, TokenTree::Group(list)] = &flattened(attribute.stream())[..] else {
            return None;
        };
        is_word(path, name).then(|| list.clone())
    })
}

/// The tokens of `stream` with every invisible group opened.
pub(crate) fn flattened(stream: TokenStream) -> Vec<TokenTree> {
    let open = |token| match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
            flattened(group.stream())
        }
        token => vec![token],
    };
    stream.into_iter().flat_map(open).collect()
}

fn parameter(tokens: &[TokenTree]) -> Parameter {
    let declaration = split(without_attributes(tokens), '=')[0];
    let (name, is_type) = match &flattened(collect(declaration))[..] {
        [keyword, name, ..] if is_word(keyword, "const") => (name.clone().into(), false),
        tokens if is_punct(&tokens[0], '\'') => (collect(&tokens[..2]), false),
        tokens => (collect(&tokens[..1]), true),
    };
    Parameter { declaration: collect(declaration), name, is_type }
}

fn parse_variants(group: &Group) -> Vec<Variant> {
    // An empty `$visibility` before a variant is an invisible group.
    let mut tokens = Vec::from_iter(group.stream());
    tokens.retain(|token| !flattened(stream(token.clone())).is_empty());
    let mut variants = Vec::new();
    let mut rest = &tokens[..];
    while let [name, after @ ..] = without_attributes(rest) {
        let fields = match after.first() {
            Some(TokenTree::Group(fields)) => Some(fields),
            _ => None,
        };
        if let TokenTree::Ident(name) = unwrapped(name) {
            variants.push(Variant { name, fields: parse_fields(fields) });
        }
        rest = after_variant(after);
    }
    variants
}

/// Skips past the comma that ends a variant, whose discriminant may be `size_of::<Map<K, V>>()`.
fn after_variant(mut tokens: &[TokenTree]) -> &[TokenTree] {
    loop {
        tokens = match tokens {
            [] => return tokens,
            [comma, rest @ ..] if is_punct(comma, ',') => return rest,
            // After punctuation, a `<` that is not half of a shift opens generic arguments.
            [before @ TokenTree::Punct(_), open, ..]
                if is_punct(open, '<') && !is_punct(before, '<') =>
            {
                &tokens[1 + bracketed_len(&tokens[1..])..]
            }
            [_, rest @ ..] => rest,
        };
    }
}

fn parse_fields(group: Option<&Group>) -> Vec<Field> {
    let Some(group) = group else { return Vec::new() };
    let tokens = Vec::from_iter(group.stream());
    let field =
        |(index, tokens): (usize, &[TokenTree])| match tokens.iter().position(|t| is_punct(t, ':'))
        {
            Some(colon) if group.delimiter() == Delimiter::Brace => {
                Field { member: tokens[colon - 1].clone(), ty: collect(&tokens[colon + 1..]) }
            }
            _ => Field {
                member: Literal::usize_unsuffixed(index).into(),
                ty: collect(without_attributes(tokens)),
            },
        };
    split(&tokens, ',').into_iter().enumerate().map(field).collect()
}

fn without_attributes(mut tokens: &[TokenTree]) -> &[TokenTree] {
    while let [hash, _, rest @ ..] = tokens
        && is_punct(hash, '#')
    {
        tokens = rest;
    }
    tokens
}

/// Splits at each `separator` outside angle brackets, and drops empty pieces.
fn split(tokens: &[TokenTree], separator: char) -> Vec<&[TokenTree]> {
    let ends = top_level(tokens).filter(|(_, token)| is_punct(token, separator));
    let mut start = 0;
    let mut pieces = Vec::new();
    for end in ends.map(|(index, _)| index).chain([tokens.len()]) {
        pieces.push(&tokens[start..end]);
        start = end + 1;
    }
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

/// How many tokens the `<...>` at the start of `tokens` takes, or 0 if there is none.
pub(crate) fn bracketed_len(tokens: &[TokenTree]) -> usize {
    if !tokens.first().is_some_and(|first| is_punct(first, '<')) {
        return 0;
    }
    top_level(tokens).next().map_or(tokens.len(), |(index, _)| index)
}

/// The tokens of a type or a list of types that are outside all angle brackets, with their indices.
fn top_level(tokens: &[TokenTree]) -> impl Iterator<Item = (usize, &TokenTree)> {
    let mut depth = 0;
    let mut in_arrow = false;
    tokens.iter().enumerate().filter(move |(_, token)| {
        let closes = is_punct(token, '>') && !in_arrow;
        in_arrow =
            matches!(token, TokenTree::Punct(p) if *p == '-' && p.spacing() == Spacing::Joint);
        depth += i32::from(is_punct(token, '<')) - i32::from(closes);
        depth == 0 && !closes
    })
}
