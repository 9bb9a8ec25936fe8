//! `derive(Debug)`: implements `core::fmt::Debug`, and `Structured` for freestd's own macros.

use proc_macro::{Ident, Span, TokenStream, TokenTree};

use crate::item::{Body, Item, Variant, bracketed_len, flattened};
use crate::template::new_job;
use crate::tokens::{code, collect, is_punct, is_word, plain_name, stream};

/// A derive has no `$crate`. This one is exported only by freestd's `std`, which has this module.
const RUNTIME: &str = "__freestd_std::__freestd::fmt::__private";

pub(crate) fn expand(input: TokenStream) -> TokenStream {
    let Some(item) = Item::parse(input) else {
        return code(r#"::core::compile_error!{"this trait cannot be derived for unions"}"#, &[]);
    };
    let declarations = list(item.parameters.iter().map(|p| p.declaration.clone()));
    let names = list(item.parameters.iter().map(|p| p.name.clone()));
    let target = code("#0<#1> where #2", &[&stream(item.name.clone()), &names, &predicates(&item)]);
    let source = format!(
        "#4 const _: () = {{
            extern crate std as __freestd_std;

            #[automatically_derived]
            impl<#0> {RUNTIME}::Debug for #1 {{
                #[inline]
                fn fmt(&self, __out: &mut {RUNTIME}::Formatter<'_>) -> {RUNTIME}::Result {{ #2 }}
            }}

            #[automatically_derived]
            impl<#0> {RUNTIME}::Structured for #1 {{
                #[inline]
                fn write<__Options: {RUNTIME}::Options>(
                    &self,
                    __out: &mut {RUNTIME}::Out<'_>,
                ) -> {RUNTIME}::Result {{ #3 }}
            }}
        }};"
    );
    let allowed = item.allowed_lints.iter().map(|lints| code("#[allow #0]", &[lints])).collect();
    let [through_core, as_job] = [through_core, as_job].map(|write| body(&item, write));
    code(&source, &[&declarations, &target, &through_core, &as_job, &allowed])
}

fn list(items: impl Iterator<Item = TokenStream>) -> TokenStream {
    items.map(|item| code("#0,", &[&item])).collect()
}

/// The item's own predicates, and the built-in derive's: a bound on each type parameter and on each
/// `T::Name` in a field.
fn predicates(item: &Item) -> TokenStream {
    let parameters = item.parameters.iter().filter(|parameter| parameter.is_type);
    let mut bounded: Vec<_> = parameters.map(|parameter| parameter.name.clone()).collect();
    let names: Vec<_> = bounded.iter().map(TokenStream::to_string).collect();
    for field in item.variants().iter().flat_map(|variant| &variant.fields) {
        find_projections(field.ty.clone(), &names, &mut bounded);
    }
    // A lifetime that a `for<..>` declares means nothing in the `where` clause.
    let declared: Vec<_> = item.parameters.iter().flat_map(|p| lifetimes(p.name.clone())).collect();
    bounded.retain(|ty| {
        lifetimes(ty.clone()).iter().all(|name| name == "static" || declared.contains(name))
    });
    let copy = if item.packed { format!("+ {RUNTIME}::Copy") } else { String::new() };
    let bounds = bounded.iter().map(|ty| code(&format!("#0: {RUNTIME}::Debug {copy}"), &[ty]));
    list(item.predicates.iter().cloned().chain(bounds))
}

fn find_projections(ty: TokenStream, parameters: &[String], found: &mut Vec<TokenStream>) {
    let tokens = flattened(ty);
    for (index, token) in tokens.iter().enumerate() {
        if let TokenTree::Group(group) = token {
            find_projections(group.stream(), parameters, found);
        }
        let starts_path = index < 2 || !tokens[index - 2..index].iter().all(|t| is_punct(t, ':'));
        if starts_path
            && parameters.iter().any(|name| is_word(token, name))
            && let [_, first, second, TokenTree::Ident(_), rest @ ..] = &tokens[index..]
            && is_punct(first, ':')
            && is_punct(second, ':')
        {
            found.push(collect(&tokens[index..index + 4 + bracketed_len(rest)]));
        }
    }
}

/// The name of each lifetime in `tokens`.
fn lifetimes(tokens: TokenStream) -> Vec<String> {
    let mut names = Vec::new();
    let mut tokens = tokens.into_iter();
    while let Some(token) = tokens.next() {
        if let TokenTree::Group(group) = &token {
            names.extend(lifetimes(group.stream()));
        } else if is_punct(&token, '\'') {
            names.extend(tokens.next().map(|name| name.to_string()));
        }
    }
    names
}

/// A function body that binds `__field0`, `__field1`, ... to references and runs `write`'s code.
fn body(item: &Item, write: fn(&Variant) -> TokenStream) -> TokenStream {
    match &item.body {
        Body::Struct(variant) => {
            // The braces copy a packed field, which may be misaligned.
            let borrow = if item.packed { "let #1 = &{ self.#0 };" } else { "let #1 = &self.#0;" };
            code("#0 #1", &[&for_fields(variant, borrow), &write(variant)])
        }
        Body::Enum(variants) if variants.is_empty() => code("match *self {}", &[]),
        Body::Enum(variants) => {
            let arm = |variant: &Variant| {
                let (name, fields) = (stream(variant.name.clone()), for_fields(variant, "#0: #1,"));
                code("Self::#0 { #1 } => #2", &[&name, &fields, &write(variant)])
            };
            code("match self { #0 }", &[&list(variants.iter().map(arm))])
        }
    }
}

/// Repeats `source` for each field, with its member as `#0` and its binding as `#1`.
fn for_fields(variant: &Variant, source: &str) -> TokenStream {
    let repeat = |(index, member): (usize, &TokenTree)| {
        let binding = Ident::new(&format!("__field{index}"), Span::mixed_site());
        code(source, &[&stream(member.clone()), &stream(binding)])
    };
    variant.fields.iter().map(|field| &field.member).enumerate().map(repeat).collect()
}

/// The fields' names, which a tuple has none of.
fn field_names(variant: &Variant) -> Vec<String> {
    let name = |member: &TokenTree| match member {
        TokenTree::Ident(name) => Some(plain_name(name)),
        _ => None,
    };
    variant.fields.iter().filter_map(|field| name(&field.member)).collect()
}

/// A reference to a sized value for each field. The last may be unsized, so it gets a second `&`.
fn field_values(variant: &Variant) -> Vec<String> {
    let count = variant.fields.len();
    let borrow = |index| if index + 1 == count { "&" } else { "" };
    (0..count).map(|index| format!("{}__field{index}", borrow(index))).collect()
}

fn through_core(variant: &Variant) -> TokenStream {
    let name = plain_name(&variant.name);
    if variant.fields.is_empty() {
        return code(&format!("__out.write_str({name:?})"), &[]);
    }
    let values = format!("&[{}]", field_values(variant).join(", "));
    let source = match &field_names(variant)[..] {
        [] => format!("{RUNTIME}::debug_tuple(__out, {name:?}, {values})"),
        names => format!("{RUNTIME}::debug_struct(__out, {name:?}, &{names:?}, {values})"),
    };
    code(&source, &[])
}

fn as_job(variant: &Variant) -> TokenStream {
    let name = plain_name(&variant.name);
    if variant.fields.is_empty() {
        return code(&format!("__out.text({name:?})"), &[]);
    }
    let names = field_names(variant);
    let (open, close) = if names.is_empty() { ("(", ")") } else { (" { ", " }") };
    let mut texts = Vec::new();
    let mut slots = Vec::new();
    for (index, value) in field_values(variant).iter().enumerate() {
        let separator = if index == 0 { format!("{name}{open}") } else { ", ".to_owned() };
        let label = names.get(index).map(|name| format!("{name}: ")).unwrap_or_default();
        texts.push(separator + &label);
        slots.push(format!("{RUNTIME}::With::<__Options>::debug({value})"));
    }
    texts.push(close.to_owned());
    code(&format!("{}.run(__out)", new_job(RUNTIME, &texts, &slots)), &[])
}
