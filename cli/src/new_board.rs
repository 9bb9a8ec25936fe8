//! `freestd new-board`: a board crate to start a port from.

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use toml::Value;

use crate::{runtime::Source, toolchain};

/// A QEMU machine that stands in for the chip, as the text that fills the templates.
struct StandIn {
    /// What follows `qemu-system-`, then the arguments that choose the machine.
    qemu: &'static str,
    fields: [(&'static str, &'static str); 10],
}

fn stand_in(target: &str) -> Option<StandIn> {
    let mps2 = |qemu, machine, [flash, ram, uart, timers, guard, interrupts]: [_; 6]| StandIn {
        qemu,
        fields: [
            ("machine", machine),
            ("flash", flash),
            ("ram", ram),
            ("drivers", "mps2"),
            ("uart", "Uart"),
            ("uart-at", uart),
            ("clock", "Timers"),
            ("clock-at", timers),
            ("guard", guard),
            ("interrupts", interrupts),
        ],
    };
    let armv7m = [
        "0x00000000, LENGTH = 4M",
        "0x20000000, LENGTH = 4M",
        "0x4000_4000",
        "0x4000_0000, 25_000_000, 9",
        "0x2000_0000",
        "10",
    ];
    let armv8m = [
        "0x10000000, LENGTH = 4M",
        "0x38000000, LENGTH = 4M",
        "0x5020_0000",
        "0x5000_0000, 20_000_000, 4",
        "0x3800_0000",
        "5",
    ];
    let riscv = |qemu| StandIn {
        qemu,
        fields: [
            ("machine", "virt"),
            ("flash", "0x80000000, LENGTH = 16M"),
            ("ram", "0x81000000, LENGTH = 112M"),
            ("drivers", "riscv_virt"),
            ("uart", "Uart"),
            ("uart-at", "0x1000_0000"),
            ("clock", "Clint"),
            ("clock-at", "0x0200_0000, 10_000_000"),
            ("guard", "0x6100_0000"),
            ("interrupts", "8"),
        ],
    };
    Some(match target.split('-').next()? {
        // QEMU's only Cortex-M0 has 16 KiB of RAM, and a Cortex-M3 runs the same code.
        "thumbv6m" | "thumbv7m" => mps2("arm -M mps2-an385", "mps2-an385", armv7m),
        "thumbv7em" => mps2("arm -M mps2-an386", "mps2-an386", armv7m),
        "thumbv8m.base" | "thumbv8m.main" => mps2("arm -M mps2-an505", "mps2-an505", armv8m),
        cpu if cpu.starts_with("riscv32") => riscv("riscv32 -M virt -bios none"),
        cpu if cpu.starts_with("riscv64") => riscv("riscv64 -M virt -bios none"),
        "aarch64" => StandIn {
            qemu: "aarch64 -M virt,gic-version=2 -cpu cortex-a53",
            fields: [
                ("machine", "virt"),
                ("flash", "0x40200000, LENGTH = 14M"),
                ("ram", "0x41000000, LENGTH = 112M"),
                ("drivers", "arm_virt"),
                ("uart", "Pl011"),
                ("uart-at", "0x0900_0000"),
                ("clock", "GenericTimer"),
                ("clock-at", "0x0800_0000"),
                ("guard", "0x3100_0000"),
                ("interrupts", "1"),
            ],
        },
        _ => return None,
    })
}

pub(crate) fn create(dir: &Path, target: &str) -> Result<i32> {
    let absolute = dir.canonicalize().or_else(|_| std::path::absolute(dir))?;
    let name = absolute.file_name().and_then(|name| name.to_str()).unwrap_or_default();
    ensure!(
        !name.is_empty() && name.chars().all(|it| it.is_ascii_alphanumeric() || "-_".contains(it)),
        "the folder's name is the board's, so it may hold only letters, digits, `-` and `_`"
    );
    let cfgs = toolchain::cfgs(target).ok().with_context(|| {
        format!("rustc knows no target `{target}`; `rustc --print target-list` names them")
    })?;
    ensure!(cfgs.contains(r#"target_os="none""#), "`{target}` has an operating system");
    ensure!(!target.starts_with("wasm"), "a wasm target needs no port; use the board `wasm`");

    let stand_in = stand_in(target);
    let files = files(name, target, stand_in.as_ref());
    for (path, _) in &files {
        let path = dir.join(path);
        ensure!(path.symlink_metadata().is_err(), "{} exists already", path.display());
    }
    for (path, text) in files {
        let path = dir.join(path);
        fs::create_dir_all(path.parent().expect("the file is inside `dir`"))
            .and_then(|()| File::create_new(&path)?.write_all(text.as_bytes()))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }

    // A bare name could be that of a built-in board.
    let board: PathBuf = Path::new(".").join(dir).components().collect();
    let board = board.display();
    match stand_in {
        Some(_) => {
            eprintln!("Created {board}, which runs on QEMU. Try `freestd check-board {board}`")
        }
        None => {
            eprintln!("Created {board}. It has no emulator; try `freestd build --board {board}`")
        }
    }
    Ok(0)
}

fn files(name: &str, target: &str, stand_in: Option<&StandIn>) -> [(&'static str, String); 4] {
    let hooks = dependency("freestd-hooks", "hooks");
    let (emulator, dependencies, script, library) = match stand_in {
        Some(StandIn { qemu, .. }) => {
            let line =
                format!("qemu-system-{qemu} -nic none -icount shift=3,sleep=off -kernel {{image}}");
            (
                format!("emulator = {}\n", Value::from(line.split(' ').collect::<Vec<_>>())),
                dependency("freestd-arch", "pkgs/arch")
                    + &hooks
                    + &dependency("freestd-qemu", "pkgs/qemu"),
                include_str!("templates/board/qemu.ld.in"),
                include_str!("templates/board/qemu.rs.in"),
            )
        }
        None => (
            String::new(),
            format!("critical-section = \"1.2\"\n{hooks}"),
            include_str!("templates/board/loaded.ld.in"),
            include_str!("templates/board/loaded.rs.in"),
        ),
    };
    let build = dependency("freestd-build", "pkgs/build");
    let mut fields = vec![("name", name), ("target", target), ("emulator", &emulator)];
    fields.extend(stand_in.iter().flat_map(|it| it.fields));
    fields.extend([("dependencies", dependencies.as_str()), ("build-dependencies", &build)]);
    [
        ("Cargo.toml", include_str!("templates/board/Cargo.toml.in")),
        ("build.rs", include_str!("templates/board/build.rs.in")),
        ("link/board.ld", script),
        ("src/lib.rs", library),
    ]
    .map(|(path, template)| {
        let fill =
            |text: String, (key, value): &(_, &str)| text.replace(&format!("{{{key}}}"), value);
        (path, fields.iter().fold(template.into(), fill))
    })
}

/// The manifest's line for one of freestd's crates, which is in `folder` of a checkout.
fn dependency(name: &str, folder: &str) -> String {
    let mut keys = Source::own().dependency;
    if let Some(root) = Source::checkout().as_deref().and_then(|facade| facade.ancestors().nth(2)) {
        keys.insert("path".into(), root.join(folder).display().to_string().into());
    }
    format!("{name} = {}\n", Value::from(keys))
}
