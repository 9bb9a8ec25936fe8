//! Small tools for reading and writing tokens.

use proc_macro::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};

/// Tokenises `source`, replacing `#0`, `#1`, ... with the streams in `splices`.
pub(crate) fn code(source: &str, splices: &[&TokenStream]) -> TokenStream {
    splice(source.parse().expect("generated code is balanced"), splices)
}

fn splice(source: TokenStream, splices: &[&TokenStream]) -> TokenStream {
    let mut output = TokenStream::new();
    let mut source = source.into_iter().peekable();
    while let Some(mut token) = source.next() {
        if is_punct(&token, '#')
            && let Some(index) = source.next_if(|next| matches!(next, TokenTree::Literal(_)))
        {
            let index: usize = index.to_string().parse().expect("an index follows `#`");
            output.extend([splices[index].clone()]);
            continue;
        }
        if let TokenTree::Group(group) = &token {
            token = Group::new(group.delimiter(), splice(group.stream(), splices)).into();
        }
        token.set_span(Span::mixed_site());
        output.extend([token]);
    }
    output
}

pub(crate) fn stream(token: impl Into<TokenTree>) -> TokenStream {
    token.into().into()
}

pub(crate) fn collect(tokens: &[TokenTree]) -> TokenStream {
    tokens.iter().cloned().collect()
}

pub(crate) fn is_punct(token: &TokenTree, symbol: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if *punct == symbol)
}

pub(crate) fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident.to_string() == word)
}

/// Looks through the invisible groups that `macro_rules!` puts around a single token.
pub(crate) fn unwrapped(token: &TokenTree) -> TokenTree {
    if let TokenTree::Group(group) = token
        && group.delimiter() == Delimiter::None
        && let [inner] = &Vec::from_iter(group.stream())[..]
    {
        return unwrapped(inner);
    }
    token.clone()
}

/// An identifier's text without any `r#`.
pub(crate) fn plain_name(ident: &Ident) -> String {
    ident.to_string().trim_start_matches("r#").to_owned()
}
