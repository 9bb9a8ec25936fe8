struct Loud;

impl Drop for Loud {
    fn drop(&mut self) {
        println!("exit runs no destructor");
    }
}

fn main() -> ! {
    let _loud = Loud;
    print!("no line end, a lone \r, a NUL \0 and a CRLF\r\nsurvive");
    std::process::exit(42)
}
