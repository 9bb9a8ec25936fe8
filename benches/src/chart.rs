//! The chart: for each piece of work, the fastest peer's instructions over freestd's.

use std::fmt::Write;

use crate::{
    record::Record,
    row::{FREESTD, PLAIN, Row},
    wide,
};

const WIDTH: f64 = 940.0;
const LINE: f64 = 17.0;
/// Where a ratio of 1 is, and how far each doubling moves from there.
const PARITY: f64 = 590.0;
const DOUBLING: f64 = 62.0;
const TICKS: [(f64, &str); 7] =
    [(0.25, "¼"), (0.5, "½"), (1.0, "1"), (2.0, "2"), (4.0, "4"), (8.0, "8"), (16.0, "16")];
const LEFT: f64 = PARITY - 2.9 * DOUBLING;
const WIN: &str = "#2b7bba";
const LOSS: &str = "#c8372d";
/// One colour for each wide machine, which stay apart for colour-blind readers.
const COLOURS: [&str; 4] = ["#0072b2", "#e69f00", "#009e73", "#cc79a7"];

#[derive(Default)]
struct Canvas {
    body: String,
    y: f64,
}

fn x_of(ratio: f64) -> f64 {
    (PARITY + DOUBLING * ratio.log2()).clamp(LEFT, WIDTH - 8.0)
}

impl Canvas {
    fn text(&mut self, x: f64, attributes: &str, text: &str) {
        let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('`', "");
        _ = writeln!(
            self.body,
            r#"<text x="{x:.0}" y="{:.0}" {attributes}>{text}</text>"#,
            self.y + 4.0
        );
    }

    fn rect(&mut self, x: f64, y: f64, width: f64, height: f64, fill: &str) {
        _ = writeln!(
            self.body,
            r#"<rect x="{x:.0}" y="{y:.0}" width="{width:.0}" height="{height:.0}" fill="{fill}"/>"#
        );
    }

    fn dot(&mut self, x: f64, below: f64, machine: usize) {
        let (y, fill) = (self.y + below, COLOURS[machine]);
        _ = writeln!(self.body, r#"<circle cx="{x:.0}" cy="{y:.0}" r="3.5" fill="{fill}"/>"#);
    }

    fn heading(&mut self, title: &str) {
        self.y += 1.6 * LINE;
        self.text(12.0, r#"font-size="14" font-weight="bold""#, title);
    }

    /// The scale, and its lines behind the next `lines` lines.
    fn scale(&mut self, lines: usize) {
        self.y += 1.2 * LINE;
        self.text(LEFT, &format!(r#"fill="{LOSS}""#), "slower");
        self.text(WIDTH - 8.0, &format!(r#"fill="{WIN}" text-anchor="end""#), "faster");
        let (top, height) = (self.y + LINE / 2.0, LINE * lines as f64);
        self.rect(LEFT, top, PARITY - LEFT, height, "#fbeceb");
        for (ratio, label) in TICKS {
            self.text(x_of(ratio), r#"text-anchor="middle""#, &format!("{label}×"));
            self.rect(x_of(ratio), top, 1.0, height, if ratio == 1.0 { "#222" } else { "#d8d8d8" });
        }
    }

    fn label(&mut self, work: &str) {
        self.y += LINE;
        self.text(LEFT - 8.0, r#"text-anchor="end""#, work);
    }

    fn bar(&mut self, ratio: f64, peer: &str) {
        let (x, fill) = (x_of(ratio), if ratio < 1.0 { LOSS } else { WIN });
        self.rect(x.min(PARITY), self.y - 5.0, (x - PARITY).abs(), 10.0, fill);
        self.text(x.max(PARITY) + 5.0, "", &format!("{ratio:.2} {peer}"));
    }
}

/// The row's fastest peer, and its instructions over freestd's.
fn speed_up(row: &Row, record: &Record) -> Option<(f64, &'static str)> {
    let instructions = |by| record.get(row.title, by).map(|it| it.instructions);
    let peers = row.implementations.iter().filter(|name| ![FREESTD, PLAIN].contains(name));
    let counts = peers.filter_map(|&peer| Some((instructions(peer)?, peer)));
    let (theirs, peer) = counts.min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some((theirs / instructions(FREESTD)?, peer))
}

pub(crate) fn svg(rows: &[Row], record: &Record) -> String {
    let mut canvas = Canvas::default();
    let bars =
        Vec::from_iter(rows.iter().filter_map(|row| Some((row.title, speed_up(row, record)?))));
    canvas.heading("Cortex-M0: the fastest peer's instructions over freestd's");
    canvas.scale(bars.len());
    for (work, (ratio, peer)) in bars {
        canvas.label(work);
        canvas.bar(ratio, peer);
    }

    let cases = wide::cases(record);
    canvas.y += LINE / 2.0;
    canvas.heading("Through std's interface: the peer's count over freestd's");
    for (at, machine) in wide::MACHINES.iter().enumerate() {
        let x = 490.0 + 100.0 * at as f64;
        canvas.dot(x, 0.0, at);
        canvas.text(x + 8.0, "", machine.name);
    }
    canvas.scale(cases.len());
    for case in cases {
        canvas.label(case);
        canvas.rect(LEFT, canvas.y, WIDTH - 8.0 - LEFT, 1.0, "#e8e8e8");
        for (at, machine) in wide::MACHINES.iter().enumerate() {
            if let Some((ours, theirs)) = machine.counts(case, record) {
                // Staggered, so that equal ratios all show.
                canvas.dot(x_of(wide::ratio(ours, theirs)), 2.0 * at as f64 - 3.0, at);
            }
        }
    }

    let Canvas { body, y } = canvas;
    let height = (y + LINE).round();
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="11.5" fill="#222">
<title>freestd's speed beside its peers</title>
<rect width="{WIDTH}" height="{height}" fill="#fff"/>
{body}</svg>
"##
    )
}
