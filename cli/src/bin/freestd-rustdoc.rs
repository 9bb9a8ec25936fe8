//! rustdoc with freestd's sysroot, so that doctests run on boards.

fn main() {
    freestd_cli::rustdoc()
}
