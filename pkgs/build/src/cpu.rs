//! What a target's name tells and no stable `cfg` does.

use crate::var;

/// Sets `cfg(arch = ..)` to `cortex-m`, `riscv` or `aarch64` and returns that, along with cfgs for
/// the CPU's traits. On a bare ARMv6 it sets `cfg(arm11)`, and elsewhere nothing.
///
/// # Panics
///
/// Outside a build script.
pub fn describe_cpu() -> Option<&'static str> {
    println!(r#"cargo::rustc-check-cfg=cfg(arch, values(none(), "cortex-m", "riscv", "aarch64"))"#);
    println!("cargo::rustc-check-cfg=cfg(mainline, armv8m, fpu, double_fpu, few_registers, arm11)");
    let target = var("TARGET");
    let cpu = target.split('-').next().unwrap_or_default();
    let extensions = cpu.strip_prefix("riscv32").or(cpu.strip_prefix("riscv64"));
    let (arch, traits) = match (cpu, extensions) {
        _ if var("CARGO_CFG_TARGET_OS") != "none" => return None,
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
        ("armv6", _) => {
            println!("cargo::rustc-cfg=arm11");
            return None;
        }
        ("aarch64", _) => ("aarch64", vec![]),
        _ => return None,
    };
    println!("cargo::rustc-cfg=arch");
    println!("cargo::rustc-cfg=arch={arch:?}");
    for (name, _) in traits.iter().filter(|(_, holds)| *holds) {
        println!("cargo::rustc-cfg={name}");
    }
    Some(arch)
}
