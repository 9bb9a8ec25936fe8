//! Programs that press on what csmith seldom reaches: floats, many live values, many arguments,
//! large frames, far branches, switches, `goto` into loops, and counted loops over arrays.

use crate::{check_all, disagreements, folder, full, oracle, pass_flags};
use fastrand::Rng;
use std::fs;

const INTEGERS: [&str; 8] = [
    "signed char",
    "unsigned char",
    "short",
    "unsigned short",
    "int",
    "unsigned",
    "long long",
    "unsigned long long",
];
const PRELUDE: &str = "int printf(const char *, ...);
typedef unsigned long long u64;
static u64 hash;
static void mix(u64 value) { hash = (hash ^ value ^ hash >> 31) * 0x9e3779b97f4a7c15u + 1; }
static void mix_real(double value) { union { double real; u64 bits; } both = {value}; mix(value == value ? both.bits : 7); }
static double tame(double value) { return value > -2e9 && value < 2e9 ? value : 1.5; }
";

struct Generator {
    rng: Rng,
    /// The type of each of the present function's variables.
    variables: Vec<&'static str>,
    /// How many parameters each finished function has.
    functions: Vec<usize>,
    labels: usize,
}

fn is_real(ty: &str) -> bool {
    matches!(ty, "float" | "double")
}

impl Generator {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn variable(&mut self, real: bool) -> Option<String> {
        let index = self.rng.usize(..self.variables.len());
        (is_real(self.variables[index]) == real).then(|| format!("v{index}"))
    }

    fn constant(&mut self) -> u64 {
        let (bits, power) = (self.pick(&[2, 3, 8, 9, 16, 31, 32, 62]), self.rng.u8(..4) == 0);
        if power { 1 << self.rng.u32(..=bits) } else { self.rng.u64(..1 << bits) }
    }

    /// An integer expression that is defined whatever the variables hold.
    fn integer(&mut self, depth: u32) -> String {
        if depth == 0 {
            let variable = self.variable(false).filter(|_| self.rng.u8(..5) > 0);
            return variable
                .unwrap_or_else(|| format!("{}{}", self.pick(&["", "", "~"]), self.constant()));
        }
        let deep = self.rng.u32(..depth);
        let (a, b) = (self.integer(depth - 1), self.integer(deep));
        let (wrapping, bits) = self.pick(&[("unsigned", 32), ("unsigned", 32), ("u64", 64)]);
        let (ty, relation) = (self.pick(&INTEGERS), self.pick(&["<", "<=", ">", ">=", "==", "!="]));
        match self.rng.u8(..14) {
            0..4 => format!(
                "(({wrapping})({a}) {} ({wrapping})({b}))",
                self.pick(&["+", "-", "*", "&", "|", "^"])
            ),
            4 => format!("(({ty})({a}) {} {})", self.pick(&["/", "%"]), self.constant() + 1),
            5 => format!("(({ty})({a}) {} ((({b}) & 1023) + 1))", self.pick(&["/", "%"])),
            6 => format!("(({wrapping})({a}) {} (({b}) & {}))", self.pick(&["<<", ">>"]), bits - 1),
            7 => format!(
                "(({})({a}) >> {})",
                if bits == 32 { "int" } else { "long long" },
                self.rng.u32(..bits)
            ),
            8 => format!("(({a}) {relation} ({b}))"),
            9 => format!(
                "({}({} {relation} {}))",
                self.pick(&["", "!"]),
                self.real(deep),
                self.real(deep)
            ),
            10 => format!("({})tame({})", self.pick(&["int", "long long"]), self.real(deep)),
            11 => format!("({})(tame({}) + 2e9)", wrapping, self.real(deep)),
            12 => format!("{}[({a}) & 63]", self.pick(&["words", "halves", "bytes"])),
            _ => format!("({ty})({a})"),
        }
    }

    fn real(&mut self, depth: u32) -> String {
        match if depth == 0 { 0 } else { self.rng.u8(..6) } {
            0 => self
                .variable(true)
                .unwrap_or_else(|| format!("{}.25{}", self.rng.u16(..), self.pick(&["", "f"]))),
            1 => format!("({})({})", self.pick(&["float", "double"]), self.integer(depth - 1)),
            2 => format!("(-{})", self.real(depth - 1)),
            _ => format!(
                "({} {} {})",
                self.real(depth - 1),
                self.pick(&["+", "-", "*", "/"]),
                self.real(depth - 1)
            ),
        }
    }

    fn call(&mut self, function: usize) -> String {
        let args = Vec::from_iter((0..self.functions[function]).map(|_| self.integer(1)));
        format!(
            "{}({})",
            self.pick(&["f", "f", "p"]).to_owned() + &function.to_string(),
            args.join(", ")
        )
    }

    fn block(&mut self, depth: u32) -> String {
        let count = self.rng.usize(1..5);
        format!("{{\n{}}}", String::from_iter((0..count).map(|_| self.statement(depth) + "\n")))
    }

    fn statement(&mut self, depth: u32) -> String {
        let (index, value) = (self.rng.usize(..self.variables.len()), self.integer(2));
        let (array, i) = (self.pick(&["words", "halves", "bytes"]), format!("i{depth}"));
        match self.rng.u8(..if depth == 0 { 7 } else { 13 }) {
            0 => format!(
                "{array}[({}) & 63] {} {value};",
                self.integer(0),
                self.pick(&["=", "^=", "|="])
            ),
            1 if depth > 1 && !self.functions.is_empty() => {
                let function = self.rng.usize(..self.functions.len().min(3));
                format!("v{index} = {};", self.call(function))
            }
            1..7 if is_real(self.variables[index]) => format!("v{index} = {};", self.real(2)),
            1..7 => format!("v{index} = {value};"),
            7 | 8 => {
                format!("if ({value}) {} else {}", self.block(depth - 1), self.block(depth - 1))
            }
            9 | 10 => {
                let head = self
                    .pick(&["I = 0; I < 4; I++", "I = 4; I >= 0; I -= 2", "I = -2; I != 1; ++I"])
                    .replace('I', &i);
                let (scale, offset) = (self.rng.u8(1..7), self.rng.u8(12..30));
                format!(
                    "for ({head}) {{ {array}[{i} * {scale} + {offset}] += (unsigned)({value}); {} }}",
                    self.block(depth - 1)
                )
            }
            11 => {
                let step = self.pick(&[1, 1, 3, 50]);
                let arm = |case: i32| {
                    format!(
                        "case {}: {} {}\n",
                        (case - 2) * step,
                        self.statement(depth - 1),
                        self.pick(&["break;", "break;", ""])
                    )
                };
                let arms = String::from_iter((0..7).map(arm));
                format!("switch (((int)(({value}) & 7) - 2) * {step}) {{\n{arms}}}")
            }
            _ => {
                self.labels += 1;
                let (label, first, second) =
                    (self.labels, self.block(depth - 1), self.block(depth - 1));
                format!(
                    "{i} = 0; if (({value}) & 1) goto l{label}; do {{ {first} l{label}: {second} }} while (++{i} < 3);"
                )
            }
        }
    }

    fn function(&mut self) -> String {
        let (number, count) = (self.functions.len(), self.pick(&[3, 6, 12, 24, 50, 200]));
        let params = self.rng.usize(1..count.min(40));
        let ty = |rng: &mut Rng| {
            *[&INTEGERS[..], &["int", "unsigned", "float", "double"]]
                .concat()
                .get(rng.usize(..12))
                .unwrap()
        };
        self.variables = Vec::from_iter((0..count).map(|_| ty(&mut self.rng)));
        let declared = Vec::from_iter(
            self.variables.iter().enumerate().map(|(index, ty)| format!("{ty} v{index}")),
        );
        let (signature, padding) =
            (declared[..params].join(", "), self.pick(&[64, 64, 600, 40000]));
        let mut text = format!(
            "static unsigned f{number}({signature}) {{\nint i0, i1, i2, i3; short halves[{padding}]; signed char bytes[64];\n"
        );
        text += "for (i0 = 0; i0 < 64; i0++) halves[i0] = bytes[i0] = words[i0];\n";
        for (index, local) in declared.iter().enumerate().skip(params) {
            text += &format!("{local} = words[{}];\n", index % 64);
        }
        text += &self.block(if number < 3 { 1 } else { 3 });
        for (index, ty) in self.variables.iter().enumerate() {
            text += &format!("{}(v{index});", if is_real(ty) { "mix_real" } else { "mix" });
        }
        self.functions.push(params);
        text + &format!(
            "\nreturn {};\n}}\nunsigned (*p{number})({signature}) = f{number};\n",
            self.integer(2)
        )
    }
}

pub(crate) fn program(case: u64) -> String {
    let mut generator = Generator {
        rng: Rng::with_seed(case),
        variables: Vec::new(),
        functions: Vec::new(),
        labels: 0,
    };
    let words = String::from_iter(
        (0..64).map(|_| format!("{}u,", generator.rng.u32(..) >> generator.rng.u32(..24))),
    );
    let functions = String::from_iter((0..6).map(|_| generator.function()));
    let calls = (0..12).map(|call| {
        let args = Vec::from_iter(
            (0..generator.functions[call % 6]).map(|_| generator.constant().to_string()),
        );
        format!("mix(f{}({})); printf(\"%llx\\n\", hash);\n", call % 6, args.join(", "))
    });
    format!(
        "{PRELUDE}unsigned words[64] = {{{words}}};\n{functions}int main(void) {{\n{}}}\n",
        String::from_iter(calls)
    )
}

#[test]
fn stressful_programs_agree_with_gcc() {
    check_all(if full() { 120 } else { 8 }, |case| {
        let source = folder("stress").join(format!("{case}.c"));
        fs::write(&source, program(case)).unwrap();
        let expected = oracle(&source, &[]).unwrap();
        disagreements(&source, &pass_flags(case), &expected)
    });
}
