//! Passes on what the `freestd` command was asked for: a board, which overrides the board features,
//! and whether to measure benchmarks.

fn main() {
    freestd_build::describe_cpu();
    println!("cargo::rerun-if-env-changed=FREESTD_BOARD");
    println!("cargo::rustc-check-cfg=cfg(freestd_board, values(none()))");
    println!("cargo::rerun-if-env-changed=FREESTD_BENCH");
    println!("cargo::rustc-check-cfg=cfg(freestd_bench)");
    if std::env::var_os("FREESTD_BENCH").is_some() {
        println!("cargo::rustc-cfg=freestd_bench");
    }
    if let Ok(board) = std::env::var("FREESTD_BOARD") {
        println!("cargo::rustc-cfg=freestd_board");
        println!("cargo::rustc-cfg=freestd_board={board:?}");
    }
}
