//! Sets `m_profile` on a Cortex-M, which stable Rust has no `cfg` for.

fn main() {
    println!("cargo::rerun-if-changed=build.rs\ncargo::rustc-check-cfg=cfg(m_profile)");
    let target = std::env::var("TARGET").unwrap_or_default();
    if ["thumbv6m", "thumbv7m", "thumbv7em", "thumbv8m"].iter().any(|arch| target.starts_with(arch))
    {
        println!("cargo::rustc-cfg=m_profile");
    }
}
