//! Tells the crate its architecture.

fn main() {
    freestd_build::describe_cpu();
}
