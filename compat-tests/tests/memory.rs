//! The allocators, on boards.

use std::time::Duration;

use freestd_compat_tests::{command, run, sampled_boards};
use freestd_rp2040::{Config, Recorder, Stop};

#[test]
fn a_tracked_bump_can_be_the_global_allocator() {
    let expected = "grown 1000, refused true, left 0\nlive 0, peak 1000, count 2\n\
                    Ok(\"pump\") Err(OutOfMemory)\n";
    for board in sampled_boards() {
        run("fixtures/any/bump_global.rs", board).expect_status(0).expect_stdout(expected);
    }
}

#[test]
fn a_full_and_fragmented_heap_masks_interrupts_briefly() {
    let flash = freestd_compat_tests::pico_flash(&mut command(
        "build",
        "fixtures/pico/heap_masking.rs",
        "pico",
    ));

    let config = Config { timeout: Some(Duration::from_secs(120)), ..Config::default() };
    let mut host = Recorder::default();
    let outcome = freestd_rp2040::run(&flash, &config, &mut host).unwrap();
    assert_eq!(outcome.stop, Stop::Exit(0), "{}", String::from_utf8_lossy(&host.error));
    assert_eq!(String::from_utf8_lossy(&host.output), "filled true, interrupted true\n");
    println!("longest masked: {} instructions", outcome.longest_masked.instructions);
    assert!(outcome.longest_masked.instructions <= 250, "{outcome:x?}");
}
