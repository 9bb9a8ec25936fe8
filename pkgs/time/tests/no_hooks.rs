//! A board with no hooks at all.

use freestd_time::{Instant, SystemTime};

#[test]
#[should_panic = "`freestd_time_mono`"]
fn instant_names_the_hook() {
    let _ = Instant::now();
}

#[test]
#[should_panic = "call `std::clock::set_wall` or define the hook `freestd_time_wall`"]
fn system_time_names_both_remedies() {
    let _ = SystemTime::now();
}
