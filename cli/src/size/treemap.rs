//! `--html`: a page with a treemap of the flash. It has no script and loads nothing.

use std::{cmp::Reverse, collections::HashMap, fmt::Write};

use super::report::{Report, Symbol};

const STYLE: &str = include_str!("treemap.css");
/// The map's size in pixels on a laptop. The page scales it.
const MAP: Rect = Rect { x: 0.0, y: 0.0, width: 1200.0, height: 675.0 };
const HEADING_HEIGHT: f64 = 20.0;
/// Neighbours in order of size get hues this many degrees apart.
const HUE_STEP: usize = 137;

#[derive(Clone, Copy, Debug)]
struct Rect {
    x: f64,
    y: f64,
    width: f64,
    height: f64,
}

pub(super) fn page(report: &Report, program: &str) -> String {
    let title = escape(&format!("{program} on {}", report.board));
    let Report { flash, ram, .. } = report;
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>{STYLE}</style>
<h1>{title}</h1>
<p>{flash} bytes of flash and {ram} of static RAM. Area is flash. Choose a tile to see what links it.</p>
<div class="map">
{}</div>
<table>
<tr><th>flash<th>retains<th>RAM<th>symbol<th>linked by
{}</table>
</html>
"#,
        tiles(report),
        rows(report)
    )
}

fn tiles(report: &Report) -> String {
    let mut members = HashMap::<&str, Vec<(usize, &Symbol)>>::new();
    for (at, symbol) in report.symbols.iter().enumerate().filter(|(_, it)| it.flash > 0) {
        members.entry(&symbol.owner).or_default().push((at, symbol));
    }
    let mut crates = Vec::from_iter(report.crates.iter().filter(|it| it.flash > 0));
    crates.sort_by_key(|it| Reverse(it.flash));

    let mut html = String::new();
    let areas = squarify(&Vec::from_iter(crates.iter().map(|it| it.flash)), MAP);
    for (rank, (total, area)) in crates.iter().zip(areas).enumerate() {
        let (hue, name) = ((215 + rank * HUE_STEP) % 360, escape(&total.name));
        let heading = if area.height > 2.0 * HEADING_HEIGHT { HEADING_HEIGHT } else { 0.0 };
        let (place, label) = (area.css(), format!("{name}, {}", total.flash));
        _ = writeln!(
            html,
            r#"<div style="--hue:{hue}"><h2 style="{place}" title="{label}">{label}</h2>"#
        );

        let mut symbols = members.remove(total.name.as_str()).unwrap_or_default();
        symbols.sort_by_key(|(_, it)| Reverse(it.flash));
        let inside = Rect { y: area.y + heading, height: area.height - heading, ..area };
        let areas = squarify(&Vec::from_iter(symbols.iter().map(|(_, it)| it.flash)), inside);
        for ((at, Symbol { name, flash, retains, .. }), area) in symbols.into_iter().zip(areas) {
            let short = name.strip_prefix(&format!("{}::", total.name)).unwrap_or(name);
            let has_room = area.width > 44.0 && area.height > 18.0;
            let label =
                if has_room { format!("<b>{flash}</b> {}", escape(short)) } else { String::new() };
            let (place, tip) =
                (area.css(), format!("{}: {flash} bytes, retains {retains}", escape(name)));
            _ = writeln!(html, r##"<a href="#s{at}" style="{place}" title="{tip}">{label}</a>"##);
        }
        html += "</div>\n";
    }
    html
}

fn rows(report: &Report) -> String {
    let mut html = String::new();
    for (at, Symbol { name, flash, ram, retains, linked_by, is_entry, .. }) in
        report.symbols.iter().enumerate()
    {
        let reason = match linked_by {
            _ if *is_entry => "the entry point".into(),
            Some(by) => format!(r##"<a href="#s{by}">{}</a>"##, escape(&report.symbols[*by].name)),
            None => String::new(),
        };
        let name = escape(name);
        _ = writeln!(
            html,
            r#"<tr id="s{at}"><td>{flash}<td>{retains}<td>{ram}<td>{name}<td>{reason}"#
        );
    }
    html
}

/// Safe as text and in a double-quoted attribute.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Shares `space` out in proportion to `sizes`, largest first, in strips of tiles that are near to
/// square (Bruls, Huizing and van Wijk).
fn squarify(mut sizes: &[u64], mut space: Rect) -> Vec<Rect> {
    let scale = space.width * space.height / sizes.iter().sum::<u64>() as f64;
    let mut tiles = Vec::new();
    while let [largest, ..] = *sizes {
        let side = space.width.min(space.height);
        let worst_aspect = |sum: u64, smallest: u64| {
            let square = (sum as f64 * scale / side).powi(2);
            (largest as f64 * scale / square).max(square / (smallest as f64 * scale))
        };
        let (mut count, mut sum) = (1, largest);
        while let Some(&next) = sizes.get(count)
            && worst_aspect(sum + next, next) <= worst_aspect(sum, sizes[count - 1])
        {
            (count, sum) = (count + 1, sum + next);
        }
        let is_wide = space.width >= space.height;
        let mut strip = space.take(sum as f64 * scale / side, is_wide);
        for &size in &sizes[..count] {
            tiles.push(strip.take(side * size as f64 / sum as f64, !is_wide));
        }
        sizes = &sizes[count..];
    }
    tiles
}

impl Rect {
    /// Cuts `length` off the left, or else off the top.
    fn take(&mut self, length: f64, from_left: bool) -> Self {
        let whole = *self;
        if from_left {
            (self.x, self.width) = (self.x + length, self.width - length);
            Self { width: length, ..whole }
        } else {
            (self.y, self.height) = (self.y + length, self.height - length);
            Self { height: length, ..whole }
        }
    }

    fn css(self) -> String {
        let [left, width] = [self.x, self.width].map(|it| it * 100.0 / MAP.width);
        let [top, height] = [self.y, self.height].map(|it| it * 100.0 / MAP.height);
        format!("left:{left:.3}%;top:{top:.3}%;width:{width:.3}%;height:{height:.3}%")
    }
}

#[test]
fn tiles_have_their_share_of_the_map_and_do_not_overlap() {
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..300 {
        let mut sizes = Vec::from_iter((0..rng.usize(1..30)).map(|_| 1 << rng.u32(..14)));
        sizes.sort_by_key(|&size: &u64| Reverse(size));
        let tiles = squarify(&sizes, MAP);
        let shared = |a: Rect, b: Rect| {
            let width = (a.x + a.width).min(b.x + b.width) - a.x.max(b.x);
            width.max(0.0) * ((a.y + a.height).min(b.y + b.height) - a.y.max(b.y)).max(0.0)
        };
        for (at, &size) in sizes.iter().enumerate() {
            let share = MAP.width * MAP.height * size as f64 / sizes.iter().sum::<u64>() as f64;
            assert!((shared(tiles[at], MAP) - share).abs() < 0.01, "{sizes:?}");
            assert!(tiles[..at].iter().all(|&other| shared(tiles[at], other) < 0.01), "{sizes:?}");
        }
    }
}
