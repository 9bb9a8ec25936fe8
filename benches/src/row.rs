//! What a benchmark is: a guest program, its inputs, who runs it, and the targets.

use fastrand::Rng;

/// freestd as the toolchain's std. Targets apply to it.
pub(crate) const FREESTD: &str = "freestd";
/// freestd as a plain dependency, on the stock `core`.
pub(crate) const PLAIN: &str = "plain";

pub(crate) struct Row {
    pub(crate) title: &'static str,
    /// A binary in `guest/src/bin`.
    pub(crate) program: &'static str,
    /// The program whose flash and instructions are taken off.
    pub(crate) empty: &'static str,
    pub(crate) implementations: Vec<&'static str>,
    pub(crate) cases: Vec<Case>,
    /// This many cases come first to set the scene, and are not counted.
    pub(crate) warm_up: usize,
    /// `--cfg doubled` adds this many call sites, and the row's flash is the cost of each.
    pub(crate) added_sites: Option<u32>,
    pub(crate) instructions: Option<Target>,
    pub(crate) flash: Option<Target>,
    /// Cases may return an error. freestd may not fail earlier than the target's peer.
    pub(crate) failures: Option<Target>,
}

/// At most `ratio` times a peer's figure in the same run.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    pub(crate) ratio: f64,
    pub(crate) peer: &'static str,
}

impl Row {
    /// A row of 500 seeded cases with no targets.
    pub(crate) fn new(
        title: &'static str,
        program: &'static str,
        case: impl FnMut(&mut Rng) -> Case,
    ) -> Self {
        Self::with_cases(title, program, 500, case)
    }

    pub(crate) fn with_cases(
        title: &'static str,
        program: &'static str,
        count: usize,
        mut case: impl FnMut(&mut Rng) -> Case,
    ) -> Self {
        let mut rng = Rng::with_seed(1);
        Self {
            title,
            program,
            empty: "empty",
            implementations: vec![FREESTD, PLAIN],
            cases: (0..count).map(|_| case(&mut rng)).collect(),
            warm_up: 0,
            added_sites: None,
            instructions: None,
            flash: None,
            failures: None,
        }
    }

    pub(crate) fn peers(mut self, peers: &[&'static str]) -> Self {
        self.implementations.extend(peers);
        self
    }

    pub(crate) fn instructions(self, ratio: f64, peer: &'static str) -> Self {
        Self { instructions: Some(Target { ratio, peer }), ..self }
    }

    pub(crate) fn flash(self, ratio: f64, peer: &'static str) -> Self {
        Self { flash: Some(Target { ratio, peer }), ..self }
    }

    pub(crate) fn matches(&self, filter: &str) -> bool {
        self.title.contains(filter) || self.program.contains(filter)
    }
}

/// One call of the guest's work.
#[derive(Default)]
pub(crate) struct Case {
    values: Vec<u64>,
    text: String,
    /// What the call must write.
    pub(crate) expected: String,
}

impl Case {
    const VALUES: usize = 6;
    const TEXT: usize = 44;

    pub(crate) fn new(values: &[u64], expected: String) -> Self {
        assert!(values.len() <= Self::VALUES, "a case holds {} values", Self::VALUES);
        Self { values: values.into(), text: String::new(), expected }
    }

    pub(crate) fn text(self, text: String) -> Self {
        assert!(text.len() < Self::TEXT, "a case holds {} bytes of text", Self::TEXT - 1);
        Self { text, ..self }
    }

    /// The guest's `Input`.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes: Vec<u8> = self.values.iter().flat_map(|value| value.to_le_bytes()).collect();
        bytes.resize(Self::VALUES * 8, 0);
        bytes.extend((self.text.len() as u32).to_le_bytes());
        bytes.extend(self.text.bytes());
        bytes.resize(Self::VALUES * 8 + 4 + Self::TEXT, 0);
        bytes
    }
}
