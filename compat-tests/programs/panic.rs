use std::{fmt, hint::black_box};

struct Broken(f32);

impl fmt::Display for Broken {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        println!("from inside a print");
        f.write_str("half")?;
        panic!("reading {:.2} is out of range {:?}", self.0, 0..10)
    }
}

fn main() {
    println!("before {} after", Broken(black_box(12.345)));
}
