//! `Once`, `OnceLock` and `LazyLock`.

use std::sync::{LazyLock, Once, OnceLock};

static START: Once = Once::new();
static NAME: OnceLock<String> = OnceLock::new();
static GREETING: LazyLock<String> = LazyLock::new(|| {
    println!("making the greeting");
    format!("hello, {}", NAME.get_or_init(|| "pump".into()))
});

// Public, since test firmware runs it too.
pub fn main() {
    for round in 0..2 {
        println!("{START:?} {} {NAME:?} {GREETING:?}", START.is_completed());
        START.call_once_force(|state| println!("round {round}: {state:?}"));
        println!("{} {:?} {}", *GREETING, NAME.set("valve".into()), NAME.wait());
    }
    let mut cell = OnceLock::from([1, 2]);
    println!("{:#?} {:?} {cell:?}", cell.clone(), cell.take());
}
