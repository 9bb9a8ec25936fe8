//! How many commands the card gets. `benches/files` has the same jobs beside other libraries.

mod support;

use freestd_fat::Access;
use support::{Card, WRITE, noise};

#[test]
fn sectors_travel_together_whatever_the_size_of_a_call() {
    let data = noise(0, 2048 * 512);
    for (piece, most) in [(100, 730), (512, 730), (5000, 480), (65_536, 60)] {
        let card = Card::mkfs(1 << 30, "-F 32");
        let mut volume = card.volume();
        let mut file = volume.open(b"/data", WRITE).unwrap();
        for (offset, bytes) in (0..).step_by(piece).zip(data.chunks(piece)) {
            volume.write(&mut file, offset, bytes).unwrap();
        }
        volume.close(file).and(volume.eject()).unwrap();
        let writing = std::mem::take(&mut card.state().commands);

        let (mut file, mut copy) =
            (volume.open(b"/data", Access::READ).unwrap(), vec![0; data.len()]);
        for (offset, buf) in (0..).step_by(piece).zip(copy.chunks_mut(piece)) {
            volume.read(&mut file, offset, buf).unwrap();
        }
        let reading = card.state().commands;
        assert!(copy == data && writing.max(reading) <= most, "{piece}: {writing}, {reading}");
    }
}

#[test]
fn reopening_a_long_log_costs_two_commands_a_line() {
    let card = Card::mkfs(64 << 20, "-F 32 -s 1");
    let mut volume = card.volume();
    volume.create_dir(b"/logs").unwrap();
    support::write(&mut volume, "/logs/pump.log", &[0; 1 << 20]).unwrap();
    card.state().commands = 0;
    for _ in 0..1000 {
        let mut log = volume.open(b"/logs/pump.log", WRITE).unwrap();
        let size = volume.size(&log).unwrap();
        volume.write(&mut log, size, &[b'x'; 40]).and(volume.close(log)).unwrap();
    }
    // And two copies of the table for each new cluster.
    let commands = card.state().commands;
    assert!(commands <= 2200, "{commands}");
}
