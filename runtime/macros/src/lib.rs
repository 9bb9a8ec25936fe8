//! The `main` attribute of freestd.

use proc_macro::{TokenStream, TokenTree};

/// Makes a function the program's entry point where freestd is a plain dependency.
///
/// There the compiler has no `main` of its own, so the crate starts with
/// `#![cfg_attr(target_os = "none", no_main)]`. The function may return what `main` may. If the
/// dependency is not called `std`, pass its name: `#[freestd::main(freestd)]`.
#[proc_macro_attribute]
pub fn main(library: TokenStream, mut function: TokenStream) -> TokenStream {
    let is_fn =
        |token: &TokenTree| matches!(token, TokenTree::Ident(word) if word.to_string() == "fn");
    let library = if library.is_empty() { "::std".into() } else { library.to_string() };
    let entry = match function.clone().into_iter().skip_while(|token| !is_fn(token)).nth(1) {
        Some(name) => format!(
            r#"#[cfg(target_os = "none")]
            #[unsafe(export_name = "main")]
            extern "C" fn __freestd_main(_: i32, _: *const *const ::core::ffi::c_char) -> i32 {{
                {library}::__freestd::start({name})
            }}"#
        ),
        None => r#"::core::compile_error!("`#[std::main]` goes on a function");"#.into(),
    };
    function.extend(entry.parse::<TokenStream>().expect("the text above is Rust"));
    function
}
