//! The linker, the format of executables, and what `bcrun` does with programs that go wrong.

use crate::{compile, folder, succeed};
use bcrun::{Error, Fault, Host, Limits, Process, Stop};
use freecc_back::executable::{HEADER_SIZE, Loader};
use freecc_ir::{Target, system::Syscall};
use std::{fs, io::Cursor, process::Command};

const SMALL_TARGETS: [&str; 2] = ["thumb", "bytecode"];
const BUSY: &str = "#include <setjmp.h>
#include <stdio.h>
static jmp_buf out;
static int down(int n) { if (!n) longjmp(out, 3); return down(n - 1) * 2 + 1; }
int main(void) { int got = setjmp(out); if (!got) down(9); printf(\"%d %g\\n\", got, got / 7.0); }";

fn build_with(name: &str, target: &str, flags: &[String], text: &str) -> Result<Vec<u8>, String> {
    let source = folder("executables").join(name).with_extension("c");
    fs::write(&source, text).unwrap();
    compile(&source, target, flags).map(|program| fs::read(program).unwrap())
}

fn build(name: &str, target: &str, text: &str) -> Vec<u8> {
    build_with(name, target, &[], text).unwrap()
}

fn run(executable: &[u8]) -> Result<i32, Error> {
    bcrun::run(executable, &["program"], &mut Host::new(&[][..], Vec::new(), Vec::new()))
}

#[test]
fn damaged_and_foreign_executables_are_refused() {
    let refusal = |bytes: &[u8]| {
        Process::load(bytes, &[], Limits { stack: 4096, memory: 1 << 20 })
            .err()
            .unwrap()
            .to_string()
    };
    for target in SMALL_TARGETS {
        let good = build("damaged", target, "int main(void) { static int n = 7; return n++; }");
        assert_eq!(run(&good).unwrap(), 7);
        for at in 0..good.len() {
            let mut bad = good.clone();
            bad[at] ^= 1 << (at % 8);
            refusal(&bad);
            assert_eq!(
                refusal(&good[..at]),
                if at < 8 { "not a freecc executable" } else { "the executable is cut short" }
            );
        }
        let newer = [&good[..4], &[9], &good[5..]].concat();
        assert_eq!(refusal(&newer), "the executable has format version 9, not 1: compile it again");
    }
    assert_eq!(refusal(b"#!/bin/sh\necho hello\n"), "not a freecc executable");
}

#[test]
fn objects_keep_a_large_alignment() {
    let text = "char pad = 1; _Alignas(256) char set = 1; _Alignas(1024) char unset; char *volatile all[] = {&pad, &set, &unset};
        int main(void) { return (long)all[1] % 256 + (long)all[2] % 1024; }";
    for target in SMALL_TARGETS {
        assert_eq!(run(&build("aligned", target, text)).unwrap(), 0);
    }
}

#[test]
fn faults_stop_the_program() {
    let cases = [
        ("thumb bytecode", "int main(void) { return *(volatile int *)4; }", Fault::Address(4)),
        (
            "thumb bytecode",
            "int (*volatile f)(void) = (int (*)(void))0x7ffffff1; int main(void) { return f(); }",
            Fault::Instruction,
        ),
        (
            "thumb bytecode",
            "volatile int v; int f(void) { return v - f(); } int main(void) { return f(); }",
            Fault::Stack,
        ),
        (
            "thumb bytecode",
            "int main(void) { volatile char big[9 << 20]; return big[0]; }",
            Fault::Stack,
        ),
        (
            "thumb",
            "int main(void) { return *(volatile int *)0x20000002; }",
            Fault::Unaligned(0x2000_0002),
        ),
        ("bytecode", "volatile int zero; int main(void) { return 1 / zero; }", Fault::Division),
    ];
    for (targets, text, fault) in cases {
        for target in targets.split(' ') {
            let result = run(&build("fault", target, text));
            assert!(
                matches!(result, Err(Error::Fault(found)) if found == fault),
                "{target}: {text}: {result:?}"
            );
        }
    }
}

#[test]
fn a_process_can_be_paused_and_forked() {
    let text = "#include <unistd.h>\nvolatile int n;\nint main(void) { while (n < 500) n++; n += fork(); return n; }";
    for target in SMALL_TARGETS {
        let mut parent =
            Process::load(&build("fork", target, text)[..], &[], Limits::default()).unwrap();
        let pauses = std::iter::repeat_with(|| parent.run(10).unwrap())
            .take_while(|stop| !matches!(stop, Stop::Syscall(Syscall::Fork, _)));
        assert!((50..500).contains(&pauses.count()));
        for (mut process, answer) in [(parent.clone(), 0), (parent, 42)] {
            process.answer(answer);
            assert_eq!(
                process.finish(&mut Host::new(&[][..], Vec::new(), Vec::new())),
                Ok(500 + answer)
            );
        }
    }
}

/// The checksum is made right again, so that the machines themselves meet the nonsense. Their system
/// calls all fail, so that it can reach no file.
#[test]
fn scrambled_code_cannot_crash_the_machines() {
    let mut rng = fastrand::Rng::with_seed(11);
    for target in SMALL_TARGETS {
        let good = build("scrambled", target, BUSY);
        let (header, mut faults) = (Loader::new(&good[..]).unwrap().header, 0);
        for _ in 0..600 {
            let (mut body, mut bad) = (good[HEADER_SIZE..good.len() - 4].to_vec(), Vec::new());
            (0..rng.u8(1..200)).for_each(|_| body[rng.usize(..header.code as usize)] = rng.u8(..));
            header.write(&mut bad, |out| out.write_all(&body)).unwrap();
            let Ok(mut process) =
                Process::load(&bad[..], &[], Limits { stack: 8192, memory: 1 << 17 })
            else {
                continue;
            };
            for _ in 0..10 {
                match process.run(5000) {
                    Ok(Stop::Syscall(..)) => process.answer(-5),
                    Ok(Stop::Paused) => {}
                    end => {
                        faults += usize::from(end.is_err());
                        break;
                    }
                }
            }
        }
        assert!(faults > 100, "{target}: the damage should matter, but there were {faults} faults");
    }
}

#[test]
fn the_linker_drops_what_is_unused_and_names_what_is_wrong() {
    for target in SMALL_TARGETS {
        let main = "int main(void) { return 0; }";
        let unused = format!(
            "int missing(void); int table[999] = {{[998] = 1}}; int f(int i) {{ return table[i] + missing(); }} {main}"
        );
        assert_eq!(build("unused", target, &unused), build("unused", target, main));
        let error = build_with(
            "undefined",
            target,
            &[],
            "int missing(void); int main(void) { return missing(); }",
        );
        assert!(error.unwrap_err().contains("undefined reference to 'missing'"));
    }
    let object =
        build_with("object", "thumb", &["-c".into()], "int n = 1; void _start(void) { n++; }")
            .unwrap();
    let link = |target, objects: &[&[u8]]| {
        let mut objects = Vec::from_iter(objects.iter().map(Cursor::new));
        freecc_back::link(target, &mut objects, &mut [] as &mut [fs::File], Vec::new())
            .map_err(|error| error.to_string())
    };
    assert_eq!(link(Target::Thumb, &[&object]), Ok(()));
    assert!(
        link(Target::Thumb, &[&object, &object])
            .unwrap_err()
            .starts_with("multiple definition of '")
    );
    assert_eq!(
        link(Target::Bytecode, &[&object]).unwrap_err(),
        "the object is for Thumb, not Bytecode"
    );
    for at in 0..object.len() {
        let mut bad = object.clone();
        bad[at] ^= 1 << (at % 8);
        assert!(
            link(Target::Thumb, &[&bad]).is_err() && link(Target::Thumb, &[&object[..at]]).is_err(),
            "byte {at}"
        );
    }
}

/// `-S` must show the code that is in the object, and the GNU assembler must take it as ARMv6-M.
#[test]
fn a_thumb_listing_assembles_to_the_same_code() {
    let text = "int f(int *p, short *q, int n) { int a[300], s = 0; for (int i = 0; i < n; i++) switch (a[i] = *p++) {
        case 0: s ^= 99999; break; case 1: s *= q[i]; case 2: s <<= n; break; case 3: s = s < i; case 4: s = (char)s; } return s + a[s]; }";
    let [listing, object] =
        ["-S", "-c"].map(|flag| build_with("listing", "thumb", &[flag.into()], text).unwrap());
    let path = |ending| folder("executables").join("listing").with_extension(ending);
    fs::write(path("s"), [b".syntax unified\n.thumb\n", &listing[..]].concat()).unwrap();
    succeed(
        Command::new("arm-none-eabi-as")
            .arg("-mcpu=cortex-m0")
            .arg(path("s"))
            .arg("-o")
            .arg(path("o")),
    )
    .unwrap();
    succeed(
        Command::new("arm-none-eabi-objcopy").args(["-O", "binary"]).args([path("o"), path("bin")]),
    )
    .unwrap();
    let code = fs::read(path("bin")).unwrap();
    assert!(code.len() > 80 && object.windows(code.len()).any(|window| window == code));
}
