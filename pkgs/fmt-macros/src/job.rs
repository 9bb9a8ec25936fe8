//! Turns a format string and its arguments into an expression that builds a `Job`.

use std::fmt::Write;

use proc_macro::{TokenStream, TokenTree};

use crate::arguments::Arguments;
use crate::syntax::{self, Count, Options, Placeholder};
use crate::template::new_job;
use crate::tokens::{code, stream, unwrapped};

pub(crate) fn expand(input: TokenStream) -> TokenStream {
    let input = Vec::from_iter(input);
    let [
        krate,
        _,
        newline,
        _,
        callback,
        _,
        TokenTree::Group(context),
        _,
        TokenTree::Group(format_args),
    ] = &input[..]
    else {
        return code(r#"::core::compile_error!("use this through freestd-fmt's macros")"#, &[]);
    };
    let format_args = format_args.stream();
    let krate = stream(krate.clone());
    let newline = unwrapped(newline).to_string() == "true";
    let outcome = match job(&code("#0::__private", &[&krate]), newline, &format_args) {
        Some(job) => code("job(#0)", &[&job]),
        None => code("core(#0)", &[&format_args]),
    };
    code("#0::#1!(#2 #3)", &[&krate, &stream(callback.clone()), &outcome, &context.stream()])
}

fn job(runtime: &TokenStream, newline: bool, format_args: &TokenStream) -> Option<TokenStream> {
    let tokens = Vec::from_iter(format_args.clone());
    let (literal, rest) = tokens.split_first()?;
    let TokenTree::Literal(literal) = unwrapped(literal) else { return None };
    let mut format = syntax::parse(&syntax::string_value(&literal.to_string())?)?;
    if format.placeholders.is_empty() {
        return None;
    }
    if newline {
        format.tail.push('\n');
    }

    let mut builder = Builder {
        runtime,
        arguments: Arguments::parse(rest, literal.span())?,
        texts: Vec::new(),
        items: TokenStream::new(),
        slots: Vec::new(),
    };
    for (text, placeholder) in &format.placeholders {
        builder.placeholder(text, placeholder)?;
    }
    builder.finish(&format.tail, format_args)
}

struct Builder<'a> {
    /// The path of `freestd_fmt::__private`.
    runtime: &'a TokenStream,
    arguments: Arguments,
    /// The text before each slot.
    texts: Vec<String>,
    /// The definitions of the types that stand for options.
    items: TokenStream,
    /// An expression for each conversion's slot.
    slots: Vec<TokenStream>,
}

impl Builder<'_> {
    fn placeholder(&mut self, mut text: &str, placeholder: &Placeholder) -> Option<()> {
        let Placeholder { value, options, kind } = placeholder;
        for (count, constructor) in [(&options.width, "width"), (&options.precision, "precision")] {
            if let Some(Count::Given(argument)) = count {
                self.slot(std::mem::take(&mut text), constructor, argument)?;
            }
        }
        let (constructor, debug_hex) = match *kind {
            "" => ("display", ""),
            "x" => ("lower_hex", ""),
            "X" => ("upper_hex", ""),
            "o" => ("octal", ""),
            "b" => ("binary", ""),
            "e" => ("lower_exp", ""),
            "E" => ("upper_exp", ""),
            "p" => ("pointer", ""),
            "?" => ("debug", ""),
            debug_hex => ("debug", debug_hex),
        };
        let options_type = if *options == Options::default() && debug_hex.is_empty() {
            "#0::Plain".to_owned()
        } else {
            let name = format!("Options{}", self.slots.len());
            self.items.extend(code(&define_options(&name, options, debug_hex), &[self.runtime]));
            name
        };
        self.slot(text, &format!("With::<{options_type}>::{constructor}"), value)
    }

    fn slot(&mut self, text: &str, constructor: &str, argument: &syntax::Argument) -> Option<()> {
        let variable = self.arguments.resolve(argument)?;
        self.slots.push(code(&format!("#0::{constructor}(#1)"), &[self.runtime, &variable]));
        self.texts.push(text.to_owned());
        Some(())
    }

    fn finish(mut self, tail: &str, format_args: &TokenStream) -> Option<TokenStream> {
        self.texts.push(tail.to_owned());
        let expressions = self.arguments.expressions(format_args)?;
        let pattern = self.arguments.pattern();
        let mut splices = vec![self.runtime, &expressions, &pattern, &self.items];
        let slots: Vec<_> =
            (0..self.slots.len()).map(|i| format!("#{}", splices.len() + i)).collect();
        splices.extend(&self.slots);
        // The arguments are all evaluated before any slot exists, so that only plain references
        // are held across an `.await`. As a scrutinee, their temporaries outlive the job.
        let job = new_job("#0", &self.texts, &slots);
        Some(code(&format!("match #0::borrow!(#1) {{ #2 => {{ #3 {job} }} }}"), &splices))
    }
}

/// A call of `freestd-fmt`'s `options!`, which takes the options twice: as constants, and as a
/// format string with which `core` can set up a `Formatter`.
fn define_options(name: &str, options: &Options, debug_hex: &str) -> String {
    let Options { fill, align, sign, alternate, zero, width, precision } = options;
    let mut format = String::from("{:");
    format.extend(
        [*fill, *align, *sign, alternate.then_some('#'), zero.then_some('0')].iter().flatten(),
    );

    let mut given = String::new();
    let [width, precision] = [(width, "", "width"), (precision, ".", "precision")].map(
        |(count, dot, name)| match count {
            None => "#0::Unset".to_owned(),
            Some(Count::Fixed(count)) => {
                _ = write!(format, "{dot}{count}");
                format!("#0::Fixed<{count}>")
            }
            Some(Count::Given(_)) => {
                _ = write!(format, "{dot}{name}$");
                _ = write!(given, ", {name}");
                "#0::Given".to_owned()
            }
        },
    );
    _ = write!(format, "{debug_hex}}}");

    let [fill, align, sign, hex] =
        [*fill, *align, *sign, debug_hex.chars().next()].map(|character| character.unwrap_or(' '));
    format!(
        "#0::options!({name} = #0::Written<{fill:?}, {align:?}, {sign:?}, {alternate}, {zero}, \
         {hex:?}, {width}, {precision}>, {format:?} {given});"
    )
}
