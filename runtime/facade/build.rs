//! Passes on the board that `freestd --board` named, which overrides the board features.

fn main() {
    println!("cargo::rerun-if-env-changed=FREESTD_BOARD");
    println!("cargo::rustc-check-cfg=cfg(freestd_board, values(none()))");
    if let Ok(board) = std::env::var("FREESTD_BOARD") {
        println!("cargo::rustc-cfg=freestd_board");
        println!("cargo::rustc-cfg=freestd_board={board:?}");
    }
}
