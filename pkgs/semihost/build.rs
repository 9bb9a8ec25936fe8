//! Tells M-profile from A-profile, which no stable `cfg` does.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(m_profile)");
    let target = std::env::var("TARGET").expect("cargo sets TARGET");
    if ["thumbv6m", "thumbv7m", "thumbv7em", "thumbv8m"].iter().any(|arch| target.starts_with(arch))
    {
        println!("cargo::rustc-cfg=m_profile");
    }
}
