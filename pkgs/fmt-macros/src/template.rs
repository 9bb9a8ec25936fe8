//! Encodes the literal text of a job, in the form that `freestd-fmt`'s `run` module describes.

const MAX_STEP_TEXT: usize = 127;

/// The source of an expression that makes a job. `texts` surround the `slots`, so there is one more
/// of them. `runtime` is the path of `freestd_fmt::__private`.
pub(crate) fn new_job(runtime: &str, texts: &[String], slots: &[String]) -> String {
    // Rounded up, so that similar jobs have one type and share the code that depends on it.
    let text_len = texts.iter().map(String::len).sum::<usize>().next_multiple_of(16);
    format!(
        r#"unsafe {{ {runtime}::Job::<_, {}, {text_len}>::new(b"{}", b"{}", {}) }}"#,
        slots.len(),
        to_stream(texts).escape_ascii(),
        to_assemble(texts).unwrap_or_default().escape_ascii(),
        pairs(runtime, slots),
    )
}

/// Gives `None` if a number overflows its byte. Such a job is far too long to be assembled.
fn to_assemble(texts: &[String]) -> Option<Vec<u8>> {
    let mut template = Vec::new();
    for text in texts {
        template.extend(text.bytes());
        template.push(u8::try_from(text.len()).ok()?);
    }
    template.push(u8::try_from(texts.len() - 1).ok()?);
    Some(template)
}

fn to_stream(texts: &[String]) -> Vec<u8> {
    let mut template = Vec::new();
    let mut texts = texts.iter().map(String::as_str).peekable();
    while let Some(mut text) = texts.next() {
        let mut convert = texts.peek().is_some();
        while convert || !text.is_empty() {
            let part;
            (part, text) = text.split_at(text.floor_char_boundary(MAX_STEP_TEXT));
            let convert_now = text.is_empty() && std::mem::take(&mut convert);
            template.push((part.len() as u8) << 1 | u8::from(convert_now));
            template.extend(part.bytes());
        }
    }
    template.push(0);
    template
}

/// Nests `items` as `Pair(Pair(a, b), Pair(c, d))`, which lays them out in order. The tree is
/// balanced so that a long list stays within rustc's recursion limit.
fn pairs(runtime: &str, items: &[String]) -> String {
    if items.len() < 2 {
        return items.concat();
    }
    let (left, right) = items.split_at(items.len() / 2);
    format!("{runtime}::Pair({}, {})", pairs(runtime, left), pairs(runtime, right))
}
