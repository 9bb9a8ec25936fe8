//! What Tab does: commands, variables and files.

use crate::{Bytes, Shell, paths};

pub(crate) struct Completer<'a>(pub(crate) &'a Shell);

/// The word that a line ends in, without its quoting.
#[derive(Default)]
struct LastWord {
    text: String,
    open_quote: Option<char>,
    is_argument: bool,
}

impl LastWord {
    fn of(line: &str) -> Self {
        const BEFORE_COMMAND: [&str; 10] =
            ["", "if", "then", "else", "elif", "while", "until", "do", "!", "{"];
        let (mut word, mut characters) = (Self::default(), line.chars());
        while let Some(character) = characters.next() {
            match (character, word.open_quote) {
                (_, Some(quote)) if character == quote => word.open_quote = None,
                ('\\', None | Some('"')) => word.text.extend(characters.next()),
                ('"' | '\'', None) => word.open_quote = Some(character),
                (';' | '|' | '&' | '(' | '`', None) => word = Self::default(),
                (' ' | '\t' | '<' | '>', None) => {
                    word.is_argument |=
                        !character.is_whitespace() || !BEFORE_COMMAND.contains(&&*word.text);
                    word.text.clear();
                }
                _ => word.text.push(character),
            }
        }
        word
    }

    /// `text` as it must be typed after this word.
    fn quote(&self, text: &str) -> String {
        let mut quoted = String::new();
        for character in text.chars() {
            match (character, self.open_quote) {
                ('\'', Some('\'')) => quoted += "'\\'",
                ('"' | '$' | '`' | '\\', Some('"')) => quoted.push('\\'),
                (_, None) if " \t\"'`$\\&|;<>()*?[]#~{}!".contains(character) => quoted.push('\\'),
                _ => {}
            }
            quoted.push(character);
            quoted.extend(self.open_quote.filter(|&it| it == '\'' && it == character));
        }
        quoted
    }
}

impl Completer<'_> {
    /// What to add to `line`, and every name that could end it.
    pub(super) fn complete(&self, line: &str) -> (String, Vec<String>) {
        let word = LastWord::of(line);
        let (start, names) = self.candidates(&word);
        let names = names.into_iter().filter_map(|name| String::from_utf8(name).ok());
        let usable = |name: &String| name.starts_with(start) && !name.contains(char::is_control);
        let mut names: Vec<_> = names.filter(usable).collect();
        names.sort_unstable();
        names.dedup();
        let (Some(first), Some(last)) = (names.first(), names.last()) else {
            return <_>::default();
        };
        let common = first.chars().zip(last.chars()).take_while(|(a, b)| a == b);
        let common: String = common.map(|(character, _)| character).collect();
        let mut addition = word.quote(&common[start.len()..]);
        if names.len() == 1 && !common.ends_with('/') {
            addition.extend(word.open_quote.into_iter().chain([' ']));
        }
        (addition, names)
    }

    /// The end of `word` that is being completed, and names that may start with it.
    fn candidates<'w>(&self, word: &'w LastWord) -> (&'w str, Vec<Bytes>) {
        let shell = self.0;
        if let Some((_, start)) = word.text.rsplit_once('$').filter(|it| !it.1.contains('/')) {
            let all = shell.variables.sorted().unwrap_or_default();
            return (start, all.into_iter().map(|(name, _)| name.clone()).collect());
        }
        if !word.is_argument && !word.text.contains('/') {
            let commands = shell.commands.keys().map(|name| name.to_vec());
            return (&word.text, commands.chain(shell.functions.keys().cloned()).collect());
        }
        let (directory, start) = word.text.split_at(word.text.rfind('/').map_or(0, |at| at + 1));
        let directory = match (directory.strip_prefix("~/"), shell.variable("HOME")) {
            (Some(rest), Some(home)) => paths::join(home, rest.as_bytes()),
            _ => directory.into(),
        };
        let wanted = |name: &[u8]| match start {
            "" => !name.starts_with(b"."),
            _ => name.starts_with(start.as_bytes()),
        };
        let mut names = shell.list(&directory, wanted).unwrap_or_default();
        for name in &mut names {
            if shell.is_directory(&paths::join(&directory, name)) {
                name.push(b'/');
            }
        }
        (start, names)
    }
}
