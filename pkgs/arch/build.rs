//! Says what the target's name tells and no stable `cfg` does, and offers the linker script that a
//! board's own script includes.

use std::{env, fs, path::Path};

fn main() {
    println!("cargo::rerun-if-changed=link");
    println!(r#"cargo::rustc-check-cfg=cfg(arch, values(none(), "cortex-m", "riscv", "aarch64"))"#);
    println!("cargo::rustc-check-cfg=cfg(mainline, armv8m, fpu, double_fpu, few_registers)");
    let var = |name| env::var(name).unwrap_or_else(|_| panic!("cargo sets {name}"));
    let target = var("TARGET");
    let cpu = target.split('-').next().unwrap_or_default();
    let extensions = cpu.strip_prefix("riscv32").or(cpu.strip_prefix("riscv64"));
    let (arch, traits) = match (cpu, extensions) {
        _ if var("CARGO_CFG_TARGET_OS") != "none" => return,
        ("thumbv6m" | "thumbv7m" | "thumbv7em" | "thumbv8m.base" | "thumbv8m.main", _) => (
            "cortex-m",
            vec![
                ("mainline", !matches!(cpu, "thumbv6m" | "thumbv8m.base")),
                ("armv8m", cpu.starts_with("thumbv8m")),
                ("fpu", target.ends_with("hf")),
            ],
        ),
        (_, Some(letters)) => (
            "riscv",
            vec![
                ("fpu", letters.contains(['f', 'g'])),
                ("double_fpu", letters.contains(['d', 'g'])),
                ("few_registers", letters.starts_with('e')),
            ],
        ),
        ("aarch64", _) => ("aarch64", vec![]),
        _ => return,
    };
    println!("cargo::rustc-cfg=arch");
    println!("cargo::rustc-cfg=arch={arch:?}");
    for (name, _) in traits.iter().filter(|(_, holds)| *holds) {
        println!("cargo::rustc-cfg={name}");
    }

    let read = |name| fs::read_to_string(format!("link/{name}.ld")).expect("the script exists");
    let out_dir = var("OUT_DIR");
    fs::write(Path::new(&out_dir).join("freestd-arch.ld"), read(arch) + &read("sections"))
        .expect("OUT_DIR is writable");
    println!("cargo::rustc-link-search=native={out_dir}");
}
