//! Encodes the text of a format string. `freestd-fmt`'s `job` module runs the result.
//!
//! A template is a list of steps that ends with a zero byte. A step is the byte
//! `length << 1 | convert`, then `length` bytes of UTF-8. If `convert` is set, the job's next
//! conversion runs after the text.

const MAX_STEP_TEXT: usize = 127;

#[derive(Default)]
pub(crate) struct Template(Vec<u8>);

impl Template {
    /// Adds `text`, then one conversion.
    pub(crate) fn convert_after(&mut self, text: &str) {
        self.steps(text, true);
    }

    /// Adds the final text, and gives the bytes.
    pub(crate) fn finish(mut self, text: &str) -> Vec<u8> {
        if !text.is_empty() {
            self.steps(text, false);
        }
        self.0.push(0);
        self.0
    }

    fn steps(&mut self, text: &str, convert: bool) {
        let (first, rest) = text.split_at(text.floor_char_boundary(MAX_STEP_TEXT));
        self.0.push((first.len() as u8) << 1 | u8::from(convert && rest.is_empty()));
        self.0.extend(first.bytes());
        if !rest.is_empty() {
            self.steps(rest, convert);
        }
    }
}

/// Nests `items` as `Pair(Pair(a, b), Pair(c, d))`, which lays them out in order. The tree is
/// balanced so that a long list stays within rustc's recursion limit.
pub(crate) fn pairs(krate: &str, items: &[String]) -> String {
    match items {
        [] => "()".to_owned(),
        [item] => item.clone(),
        _ => {
            let (left, right) = items.split_at(items.len() / 2);
            format!("{krate}::Pair({}, {})", pairs(krate, left), pairs(krate, right))
        }
    }
}
