//! Tells the code whether its pins and radios are real.

fn main() {
    if std::env::var("TARGET").is_ok_and(|target| target == "armv6-none-eabihf") {
        println!("cargo::rustc-cfg=freestd_board=\"pizero\"");
    }
}
