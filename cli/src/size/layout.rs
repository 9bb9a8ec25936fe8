//! Cuts an image into items, so that every byte is in exactly one, whatever the file's format.

use std::collections::BTreeSet;

use super::graph::{Graph, Item};

/// The most characters of a string that stand for it.
const PREVIEW: usize = 40;

/// A section or a data segment.
pub(super) struct Region<'a> {
    pub(super) name: String,
    pub(super) start: u64,
    pub(super) len: u64,
    pub(super) bytes: &'a [u8],
    pub(super) in_flash: bool,
    pub(super) in_ram: bool,
    pub(super) symbols: Vec<Symbol<'a>>,
}

pub(super) struct Symbol<'a> {
    pub(super) name: &'a str,
    pub(super) start: u64,
    /// 0 for a label in assembly, which reaches to whatever comes next.
    pub(super) len: u64,
}

#[derive(Default)]
pub(super) struct Layout<'a> {
    pub(super) regions: Vec<Region<'a>>,
    /// The address of each reference, and the address that it refers to.
    pub(super) references: Vec<(u64, u64)>,
    pub(super) entry_points: Vec<u64>,
    /// The image's totals. What no region accounts for is headers and gaps.
    pub(super) flash: u64,
    pub(super) ram: u64,
}

impl Layout<'_> {
    pub(super) fn into_graph(mut self) -> Graph {
        let targets: BTreeSet<u64> = self.references.iter().map(|&(_, to)| to).collect();
        self.regions.sort_by_key(|region| region.start);
        let (mut spans, mut items) = (Vec::new(), Vec::new());
        for region in &mut self.regions {
            for (start, end, item) in region.cut(&targets) {
                spans.push((start, end));
                items.push(item);
            }
        }
        let item_at = |address: u64| {
            let index = spans.partition_point(|&(start, _)| start <= address).checked_sub(1)?;
            (address < spans[index].1).then_some(index)
        };
        let mut references = vec![Vec::new(); items.len()];
        for &(from, to) in &self.references {
            if let Some((from, to)) = item_at(from).zip(item_at(to)).filter(|(from, to)| from != to)
            {
                references[from].push(to);
            }
        }
        let entry_points = self.entry_points.iter().filter_map(|&at| item_at(at)).collect();

        let flash = self.flash.saturating_sub(items.iter().map(|it| it.flash).sum());
        let ram = self.ram.saturating_sub(items.iter().map(|it| it.ram).sum());
        if flash + ram > 0 {
            items.push(Item { name: "(headers and gaps)".into(), is_symbol: false, flash, ram });
            references.push(Vec::new());
        }
        Graph { items, references, entry_points }
    }
}

impl Region<'_> {
    /// A symbol is one item. What lies between symbols is cut wherever a reference points.
    fn cut(&mut self, targets: &BTreeSet<u64>) -> Vec<(u64, u64, Item)> {
        // Of aliases, the longest stands for all. `.L` marks a name that the compiler made up.
        self.symbols.retain(|symbol| !symbol.name.starts_with(".L") && !symbol.name.is_empty());
        self.symbols.sort_by_key(|symbol| (symbol.start, !symbol.len, symbol.name));
        let (mut at, end) = (self.start, self.start.saturating_add(self.len));
        let (mut symbols, mut pieces) = (self.symbols.iter().peekable(), Vec::new());
        while at < end {
            let here = symbols.next_if(|symbol| symbol.start <= at);
            let next_symbol = symbols.peek().map_or(end, |symbol| symbol.start);
            let stop = match here {
                Some(Symbol { start, len: 0, .. }) if *start < at => continue,
                Some(Symbol { len: 0, .. }) => next_symbol,
                Some(symbol) => symbol.start.saturating_add(symbol.len),
                None => targets.range(at + 1..).next().map_or(end, |&it| it).min(next_symbol),
            };
            let stop = stop.min(end);
            if stop > at {
                let name = match here {
                    Some(symbol) => format!("{:#}", rustc_demangle::demangle(symbol.name)),
                    None => self.describe(at, stop),
                };
                let [flash, ram] =
                    [self.in_flash, self.in_ram].map(|is| u64::from(is) * (stop - at));
                pieces.push((at, stop, Item { name, is_symbol: here.is_some(), flash, ram }));
                at = stop;
            }
        }
        pieces
    }

    /// The name of bytes that have none: their text, if they are mostly that.
    fn describe(&self, start: u64, end: u64) -> String {
        let range = (start - self.start) as usize..(end - self.start) as usize;
        let bytes = self.bytes.get(range).unwrap_or_default();
        let is_text = |byte: &&u8| byte.is_ascii_graphic() || b" \n".contains(byte);
        if bytes.len() < 4 || bytes.iter().filter(is_text).count() * 4 < bytes.len() * 3 {
            return format!("(unnamed, in {})", self.name);
        }
        let rest = if bytes.len() > PREVIEW { "..." } else { "" };
        format!("\"{}\"{rest}", bytes[..bytes.len().min(PREVIEW)].escape_ascii())
    }
}

#[test]
fn every_byte_is_in_one_item_however_symbols_overlap() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let symbols = (0..rng.usize(..8))
            .map(|_| Symbol {
                name: "f",
                start: rng.u64(90..170),
                len: rng.u64(..4) * rng.u64(..12),
            })
            .collect();
        let (name, bytes) = (String::new(), &[b'a'; 50][..]);
        let region =
            Region { name, start: 100, len: 60, bytes, in_flash: true, in_ram: false, symbols };
        let references = (0..8).map(|_| (rng.u64(90..170), rng.u64(90..170))).collect();
        let layout = Layout { regions: vec![region], references, ..Layout::default() };
        assert_eq!(layout.into_graph().items.iter().map(|it| it.flash).sum::<u64>(), 60);
    }
}
