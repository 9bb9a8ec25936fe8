//! The command line. It is gcc's, whose `-Wall` and `-std=c99` fit no general parser.

use freecc_back::Options as Passes;
use freecc_front::{Definition, Options, Stage, Strictness};
use freecc_ir::Target;

use crate::error::Result;
use crate::sources::system_directories;

/// Where a command stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// `--help`.
    Help,
    /// `--version`.
    Version,
    /// `-E`, `--lex`, `--parse` or `--validate`.
    Front(Stage),
    /// `-fsyntax-only`.
    Check,
    /// `--tacky`: the optimised IR.
    Ir,
    /// `--codegen`: the assembly, printed.
    Codegen,
    /// `-S`.
    Assembly,
    /// `-c`.
    Object,
    /// A linked program.
    Program,
}

/// What to compile, and how.
#[derive(Clone, Debug)]
pub struct Command {
    /// Where to stop.
    pub goal: Goal,
    /// Sources, objects and the linker's options, in the order given.
    pub inputs: Vec<Input>,
    /// `-o`.
    pub output: Option<String>,
    /// The target, headers, macros and stack limit.
    pub front: Options,
    /// The optimiser's passes.
    pub passes: Passes,
}

/// One thing for the linker.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// A C file.
    Source(String),
    /// An object, a library or assembly.
    Other(String),
    /// An option such as `-lm`.
    LinkerOption(String),
}

/// gcc's options that take a value, attached or as the next argument.
const VALUED: [&str; 8] = ["-o", "-I", "-D", "-U", "-l", "-L", "-isystem", "--target"];

/// gcc's options that would change nothing here.
fn is_ignored(option: &str) -> bool {
    const EXACT: [&str; 15] = [
        "-m64",
        "-pipe",
        "-pie",
        "-fPIC",
        "-fpic",
        "-fPIE",
        "-fpie",
        "-fsigned-char",
        "-fno-strict-aliasing",
        "-fno-builtin",
        "-fno-common",
        "-fno-stack-protector",
        "-fomit-frame-pointer",
        "-ffp-contract=off",
        "-ffreestanding",
    ];
    let passed_on = ["-Wp,", "-Wa,"].iter().any(|prefix| option.starts_with(prefix));
    EXACT.contains(&option)
        || !passed_on
            && ["-W", "-g", "-std=", "-pedantic"].iter().any(|prefix| option.starts_with(prefix))
}

fn target_named(name: &str) -> Result<Target> {
    Ok(match name {
        "x86-64" | "x86_64" => Target::X86_64,
        "thumb" => Target::Thumb,
        "bytecode" => Target::Bytecode,
        _ => bail!("unknown target '{name}': use x86-64, thumb or bytecode"),
    })
}

/// The target whose programs the machine that we run on can run.
const NATIVE: Target = if cfg!(all(target_arch = "x86_64", target_os = "linux")) {
    Target::X86_64
} else if cfg!(all(target_arch = "arm", not(unix))) {
    Target::Thumb
} else {
    Target::Bytecode
};

const ALL_PASSES: Passes =
    if cfg!(any(unix, windows)) { Passes::FULL } else { Passes::SMALL_MEMORY };

/// The options that take effect only when all have been read.
#[derive(Default)]
struct Deferred {
    named_passes: Option<Passes>,
    optimize: bool,
    no_line_markers: bool,
    no_standard_headers: bool,
}

impl Command {
    /// Reads the arguments that follow the program's name.
    pub fn parse(arguments: impl IntoIterator<Item = impl Into<String>>) -> Result<Self> {
        let mut command = Self {
            goal: Goal::Program,
            inputs: Vec::new(),
            output: None,
            front: Options::new(NATIVE),
            passes: ALL_PASSES,
        };
        let (mut arguments, mut deferred) =
            (arguments.into_iter().map(Into::into), Deferred::default());
        while let Some(argument) = arguments.next() {
            if let Some((option, attached)) =
                VALUED.into_iter().find_map(|option| Some((option, argument.strip_prefix(option)?)))
            {
                let attached =
                    attached.strip_prefix('=').filter(|_| option == "--target").unwrap_or(attached);
                let Some(value) =
                    (if attached.is_empty() { arguments.next() } else { Some(attached.into()) })
                else {
                    bail!("{option} needs a value");
                };
                command.valued(option, value)?;
            } else if argument.starts_with('-') {
                command.flag(&argument, &mut deferred)?;
            } else {
                let is_c = [".c", ".h", ".i"]
                    .iter()
                    .any(|ending| argument.to_ascii_lowercase().ends_with(ending));
                command.inputs.push(if is_c {
                    Input::Source(argument)
                } else {
                    Input::Other(argument)
                });
            }
        }
        command.passes = if deferred.optimize {
            ALL_PASSES
        } else {
            deferred.named_passes.unwrap_or(command.passes)
        };
        if let Goal::Front(Stage::Preprocess { line_markers }) = &mut command.goal {
            *line_markers = !deferred.no_line_markers;
        }
        if !deferred.no_standard_headers {
            command.front.system_include.extend(system_directories(command.front.target));
        }
        Ok(command)
    }

    fn valued(&mut self, option: &str, value: String) -> Result {
        match option {
            "-o" if self.output.is_some() => bail!("-o is given twice"),
            "-o" => self.output = Some(value),
            "-I" => self.front.include.push(value),
            "-isystem" => self.front.system_include.push(value),
            "-D" => self.front.definitions.push(Definition::Define(value)),
            "-U" => self.front.definitions.push(Definition::Undefine(value)),
            "--target" => self.front.target = target_named(&value)?,
            _ => self.inputs.push(Input::LinkerOption(format!("{option}{value}"))),
        }
        Ok(())
    }

    fn flag(&mut self, flag: &str, deferred: &mut Deferred) -> Result {
        match flag {
            "-h" | "--help" => self.goal = Goal::Help,
            "--version" => self.goal = Goal::Version,
            "-E" => self.goal = Goal::Front(Stage::Preprocess { line_markers: true }),
            "--lex" => self.goal = Goal::Front(Stage::Lex),
            "--parse" => self.goal = Goal::Front(Stage::Parse),
            "--validate" => self.goal = Goal::Front(Stage::Validate),
            "-fsyntax-only" => self.goal = Goal::Check,
            "--tacky" => self.goal = Goal::Ir,
            "--codegen" => self.goal = Goal::Codegen,
            "-S" | "-c" if !matches!(self.goal, Goal::Program | Goal::Object) => {}
            "-S" => self.goal = Goal::Assembly,
            "-c" => self.goal = Goal::Object,
            "-b" => self.front.target = Target::Bytecode,
            "-P" => deferred.no_line_markers = true,
            "-nostdinc" => deferred.no_standard_headers = true,
            "-w" | "-fpermissive" => self.front.strictness = Strictness::Permissive,
            "-pedantic-errors" => self.front.strictness = Strictness::Pedantic,
            "-O0" => self.passes = Passes::NONE,
            "-O" | "-O1" | "-O2" | "-O3" | "-Os" | "-Oz" | "-Og" => self.passes = ALL_PASSES,
            "--optimize" => deferred.optimize = true,
            "--fold-constants" => deferred.named().fold_constants = true,
            "--propagate-copies" => deferred.named().propagate_copies = true,
            "--eliminate-unreachable-code" => deferred.named().eliminate_unreachable_code = true,
            "--eliminate-dead-stores" => deferred.named().eliminate_dead_stores = true,
            _ if flag.starts_with("-Wl,")
                || ["-static", "-rdynamic", "-pthread", "-no-pie", "-s"].contains(&flag) =>
            {
                self.inputs.push(Input::LinkerOption(flag.into()));
            }
            _ if flag == "-ansi" || flag.starts_with("-std=c") => {
                self.front.trigraphs = true;
                self.front.definitions.push(Definition::Define("__STRICT_ANSI__".into()));
            }
            _ if is_ignored(flag) => {}
            _ => bail!("unknown option '{flag}': see --help"),
        }
        Ok(())
    }
}

impl Deferred {
    fn named(&mut self) -> &mut Passes {
        self.named_passes.get_or_insert(Passes::NONE)
    }
}
