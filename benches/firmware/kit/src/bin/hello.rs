#![no_std]
#![no_main]

#[cortex_m_rt::entry]
fn main() -> ! {
    kit::Chip::with_console();
    kit::println!("Hello, world!");
    kit::finish()
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    kit::report(info)
}
