//! `--disk`, and each board's card, sector by sector and under `std::fs`.

use std::{
    ffi::OsStr,
    fs::{self, File},
    io::{BufRead, BufReader, Read, Seek, SeekFrom, Write},
    os::unix::{
        fs::{FileExt, MetadataExt},
        net::UnixStream,
    },
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::LazyLock,
    time::Duration,
};

use freestd_compat_tests::{Finished, QEMU_BOARDS, command, finish, full, on_rp2040js, root, run};
use freestd_rp2040::{CardImage, CardKind, Config, Recorder, Stop};
use tempfile::TempDir;

const SECTORS: &str = "fixtures/any/sectors.rs";
const FILES: &str = "fixtures/any/files.rs";
const LEFT_BUSY: &str = "fixtures/pizero/card_left_busy.rs";
const GREETING: &str = "From a PC.txt";
const MIB: u64 = 1 << 20;

fn boards() -> impl Iterator<Item = &'static str> {
    ["wasm", "pico", "pizero"]
        .into_iter()
        .chain(if full() { QEMU_BOARDS } else { &["cortex-m3"] }.iter().copied())
}

/// An image that starts with "hello" and is otherwise blank.
struct Image {
    path: PathBuf,
    size: u64,
    dir: TempDir,
}

impl Image {
    fn new(size: u64) -> Self {
        let dir = tempfile::tempdir().unwrap();
        // QEMU's options give meanings to these characters.
        let path = dir.path().join("my \"card\",a=b:c.img");
        let mut file = File::create(&path).unwrap();
        file.write_all(b"hello").and_then(|()| file.set_len(size)).unwrap();
        Self { path, size, dir }
    }

    fn sectors(&self) -> u32 {
        (self.size / 512) as u32
    }

    fn run(&self, program: &str, board: &str) -> Command {
        let mut run = command("run", program, board);
        run.arg("--disk").arg(&self.path);
        run
    }

    fn exercise(&self, board: &str) -> Finished {
        finish(self.run(SECTORS, board).args(["--", &self.sectors().to_string()]), &[])
    }

    fn card(&self) -> CardImage {
        let file = File::options().read(true).write(true).open(&self.path).unwrap();
        CardImage::new(file.into(), self.sectors())
    }

    /// Checks what the program `sectors` wrote, and the sectors beside it.
    #[track_caller]
    fn expect_exercised(&self) {
        let (mut file, last) = (File::open(&self.path).unwrap(), self.sectors() - 1);
        assert_eq!(file.metadata().unwrap().len(), self.size);
        for sector in (1..300).chain(last - 5..=last) {
            let written = matches!(sector, 1 | 3..5 | 8..268) || sector > last - 3;
            let byte = |at: u32| ((sector ^ at << 7).wrapping_mul(0x9e37_79b9) >> 24) as u8;
            let mut bytes = [0; 512];
            file.seek(SeekFrom::Start(u64::from(sector) * 512)).unwrap();
            file.read_exact(&mut bytes).unwrap();
            assert!((0..512).map(|at| byte(at) * u8::from(written)).eq(bytes), "sector {sector}");
        }
    }
}

fn success(sectors: u32) -> String {
    format!("{sectors} sectors\nhello\ndone\n")
}

/// Runs `run` as far as the program's wait, calls `meanwhile`, and returns the rest of the output.
fn while_waiting(run: &mut Command, meanwhile: impl FnOnce()) -> String {
    let piped = run.args(["--", "wait"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.next().unwrap(), "waiting");
    meanwhile();
    assert!(child.wait().unwrap().success());
    lines.collect::<Vec<_>>().join("\n")
}

fn pico_flash(program: &str) -> Vec<u8> {
    freestd_compat_tests::pico_flash(&mut command("build", program, "pico"))
}

fn on_pico(flash: &[u8], card: CardImage) -> String {
    let config =
        Config { card: Some(card), timeout: Some(Duration::from_secs(120)), ..Config::default() };
    let mut host = Recorder::default();
    let outcome = freestd_rp2040::run(flash, &config, &mut host).unwrap();
    assert_eq!(outcome.stop, Stop::Exit(0), "{}", String::from_utf8_lossy(&host.error));
    assert!(outcome.longest_masked.instructions <= 250, "{outcome:?}");
    String::from_utf8(host.output).unwrap()
}

#[test]
fn sectors_reach_the_image_on_small_and_large_cards() {
    for board in boards() {
        // The largest SDSC card has blocks of 1,024 bytes, and the next one is SDHC.
        for size in [2 * MIB, 2048 * MIB, 8192 * MIB] {
            let image = Image::new(size);
            image.exercise(board).expect_status(0).expect_stdout(&success(image.sectors()));
            image.expect_exercised();
        }
    }
}

#[test]
fn an_image_of_any_size_keeps_it() {
    for board in boards() {
        let image = Image::new(10_001 * 512 + 77);
        image.exercise(board).expect_status(0).expect_stdout(&success(10_001));
        image.expect_exercised();
    }
    let image = Image::new(MIB - 512);
    let finished = finish(&mut image.run(LEFT_BUSY, "pizero"), &[]);
    finished.expect_status(1).expect_in_stderr("wrote past the end of");
    assert_eq!(image.path.metadata().unwrap().len(), image.size);
}

#[test]
fn with_no_disk_there_is_no_card() {
    for board in boards() {
        run(SECTORS, board).expect_status(0).expect_stdout("no card is present\n");
    }
}

#[test]
fn a_missing_image_is_made_sparse_and_formatted() {
    let image = Image::new(MIB);
    fs::remove_file(&image.path).unwrap();
    finish(image.run(SECTORS, "wasm").args(["--", "wait"]), &[]).expect_status(0);
    let metadata = image.path.metadata().unwrap();
    assert!(metadata.len() == 64 * MIB && metadata.blocks() * 512 < MIB);
    finish(tool("fsck.fat").arg("-n").arg(&image.path), &[]).expect_status(0);
}

/// Debian keeps some in a folder that only root has on its `PATH`.
fn tool(name: &str) -> Command {
    let for_root = Path::new("/usr/sbin").join(name);
    Command::new(if for_root.exists() { for_root } else { name.into() })
}

#[test]
fn what_cannot_be_a_card_is_refused_and_left_alone() {
    let refusal = |path: &Path, board, text| {
        let refused = finish(command("run", SECTORS, board).arg("--disk").arg(path), &[]);
        refused.expect_status(1).expect_stdout("").expect_in_stderr(text);
    };
    let image = Image::new(5);
    refusal(&image.path, "wasm", "it holds no sector");
    assert_eq!(fs::read(&image.path).unwrap(), b"hello");
    refusal(image.dir.path(), "wasm", "it is a folder");
    refusal(&image.dir.path().join("no/such.img"), "wasm", "No such file");
    refusal(&image.dir.path().join("new.img"), "host", "this machine's own files");
    assert_eq!(fs::read_dir(&image.dir).unwrap().count(), 1);
}

#[test]
fn node_takes_a_disk_and_no_two_runs_share_one() {
    let image = Image::new(MIB);
    let mut build = command("build", SECTORS, "wasm");
    finish(build.args(["--js", "--out"]).arg(image.dir.path().join("it.wasm")), &[])
        .expect_status(0);
    let node = |disk: &[&Path]| {
        let mut node = Command::new("node");
        finish(
            node.arg("freestd.mjs").args(disk).args(["it.wasm", "2048"]).current_dir(&image.dir),
            &[],
        )
    };
    let disk = ["--disk".as_ref(), &*image.path];

    let rest = while_waiting(&mut image.run(SECTORS, "wasm"), || {
        image.exercise("pizero").expect_status(1).expect_in_stderr("another run is using it");
        node(&disk).expect_status(1).expect_in_stderr("another run is using");
    });
    assert_eq!(rest, "Ok(()) Ok(())\ndone");
    node(&[]).expect_status(0).expect_stdout("no card is present\n");
    node(&disk).expect_status(0).expect_stdout(&success(2048));
    image.expect_exercised();
}

#[test]
fn the_page_uses_the_servers_disk() {
    let image = Image::new(MIB);
    let mut serve = command("serve", SECTORS, "wasm");
    serve.arg("--disk").arg(&image.path).args(["--port=0", "--", "2048"]);
    let mut server = serve.stdout(Stdio::piped()).spawn().unwrap();
    let url = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let script = r#"node browser_disk.mjs "$(command -v chromium)" "$0""#;
    let browser = finish(Command::new("sh").args(["-c", script, &url]), &[]);
    server.kill().and_then(|()| server.wait()).unwrap();
    browser.expect_status(0);
    image.expect_exercised();
}

#[test]
fn tests_use_the_disk_in_turn() {
    let image = Image::new(MIB);
    let mut test = command("test", "fixtures/packages/card", "wasm");
    finish(test.arg("--disk").arg(&image.path), &[]).expect_status(0);
    assert_eq!(fs::read(&image.path).unwrap()[512], 4, "each test counts itself");
}

#[test]
fn a_program_that_uses_no_files_links_no_driver() {
    for board in ["wasm", "pico", "pizero", "cortex-m3"] {
        let has_driver = |program| {
            let out = tempfile::tempdir().unwrap();
            let file = out.path().join(if board == "wasm" { "it.wasm" } else { "it.elf" });
            finish(command("build", program, board).arg("--out").arg(&file), &[]).expect_status(0);
            let bytes = fs::read(&file).unwrap();
            if board == "wasm" {
                return bytes.windows(9).any(|it| it == b"disk_open");
            }
            use object::{Object, ObjectSymbol};
            let elf = object::File::parse(&*bytes).unwrap();
            elf.symbols()
                .flat_map(|it| it.name())
                .any(|it| it.contains("disk_") || it.contains("freestd_sd"))
        };
        assert!(has_driver(SECTORS) && !has_driver("programs/exit.rs"), "{board}");
    }
}

#[test]
fn the_pico_takes_an_old_card_and_names_a_protected_or_pulled_one() {
    let image = Image::new(512 * 1024);
    let card = |change: fn(&mut CardImage)| {
        let mut card = image.card();
        change(&mut card);
        on_pico(&pico_flash(SECTORS), card)
    };
    assert!(card(|it| it.write_protected = true).ends_with("hello\nthe card is write-protected\n"));
    assert!(card(|it| it.pulled_after_bytes = Some(50_000)).ends_with("the card was removed\n"));
    assert_eq!(card(|it| it.kind = CardKind::Version1), success(1024));
    image.expect_exercised();
}

#[test]
fn the_picos_card_works_on_a_second_emulator() {
    on_rp2040js("card.js", &pico_flash(SECTORS), &[], &[])
        .expect_status(0)
        .expect_stdout("1024 sectors\r\n\0\0\0\0\0\r\ndone\r\n");
}

#[test]
fn the_picos_card_and_its_pins_have_one_owner() {
    let image = Image::new(MIB);
    let run = || image.run("fixtures/pico/card_pins.rs", "pico");
    let wired = |pins| finish(run().env("FREESTD_PICO_CARD_PINS", pins), &[]);
    finish(run().args(["--", "late"]), &[]).expect_stdout("Ok(2048)\nreleased: false\n");
    wired("18,19,16,22").expect_stdout("Err(BusTaken)\nOk(2048) Ok(())\n");
    wired("18,19,16,17").expect_stdout("Err(BusTaken)\nErr(NoCard) Err(NoCard)\n");
    wired("18,11,16,17").expect_status(1).expect_in_stderr("one SPI controller's clock");
}

#[test]
fn the_pi_zero_names_a_card_that_is_ejected() {
    let image = Image::new(MIB);
    let socket = image.dir.path().join("qmp");
    let mut run = image.run(SECTORS, "pizero");
    run.env("FREESTD_QEMU_ARGS", format!("-qmp unix:{},server=on,wait=off", socket.display()));
    let rest = while_waiting(&mut run, || {
        let mut qemu = UnixStream::connect(&socket).unwrap();
        let eject = r#"{"execute": "eject", "arguments": {"device": "sd0", "force": true}}"#;
        writeln!(qemu, r#"{{"execute": "qmp_capabilities"}} {eject}"#).unwrap();
        let lines = BufReader::new(qemu).lines().map(Result::unwrap);
        let mut replies = lines.filter(|it| it.contains("\"return\"") || it.contains("\"error\""));
        assert_eq!(replies.nth(1).unwrap().trim(), r#"{"return": {}}"#);
    });
    assert_eq!(rest, "Err(Removed) Err(Removed)\nno card is present");
}

#[test]
fn the_pi_zero_starts_its_card_from_any_state() {
    let image = Image::new(MIB);
    let finished = finish(&mut image.run(LEFT_BUSY, "pizero"), &[]);
    finished.expect_status(0).expect_stdout("hello\nhello\nhello\n");
}

/// What the program `files` prints on Rust's own std, and the folder that it leaves.
static FILES_ON_HOST: LazyLock<(String, PathBuf)> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("files-on-host");
    _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join(GREETING), "hello\n").unwrap();
    let mut run = command("run", root().join("compat-tests").join(FILES), "host");
    (finish(run.current_dir(&folder), &[]).expect_status(0).text(), folder)
});

/// A card as a PC leaves it, with its volume at sector `start`. One that does not start at 0 has
/// a partition table.
fn card_from_a_pc(size: u64, start: u32) -> Image {
    let image = Image::new(size);
    let mut mkfs = tool("mkfs.fat");
    finish(mkfs.arg(format!("--offset={start}")).arg(&image.path), &[]).expect_status(0);
    if start != 0 {
        const FAT16: u32 = 0x0e;
        let partition = [0, FAT16, start, image.sectors() - start].map(u32::to_le_bytes).concat();
        let file = File::options().write(true).open(&image.path).unwrap();
        file.write_all_at(&[&[0; 446][..], &partition, &[0; 48], &[0x55, 0xaa]].concat(), 0)
            .unwrap();
    }
    mcopy(&image, start, FILES_ON_HOST.1.join(GREETING).as_ref(), "::".as_ref());
    image
}

fn mcopy(image: &Image, start: u32, from: &OsStr, to: &OsStr) {
    let mut volume = image.path.clone().into_os_string();
    volume.push(format!("@@{}", start * 512));
    let mut mcopy = tool("mcopy");
    finish(mcopy.env("LC_ALL", "C.UTF-8").arg("-si").args([&volume, from, to]), &[])
        .expect_status(0);
}

#[test]
fn files_are_those_of_real_std_and_a_pc_reads_them() {
    let (printed, tree) = &*FILES_ON_HOST;
    for board in boards() {
        // SDSC with a partition table, and SDHC with none.
        for (size, start) in [(32 * MIB, 2048), (4096 * MIB, 0)] {
            let image = card_from_a_pc(size, start);
            finish(&mut image.run(FILES, board), &[]).expect_status(0).expect_stdout(printed);

            let copy = tempfile::tempdir().unwrap();
            mcopy(&image, start, "::*".as_ref(), copy.path().as_ref());
            finish(Command::new("diff").arg("-r").args([tree, copy.path()]), &[]).expect_status(0);
            if start != 0 {
                // The checker knows nothing of partitions.
                let whole = fs::read(&image.path).unwrap();
                fs::write(&image.path, &whole[start as usize * 512..]).unwrap();
            }
            let report = finish(tool("fsck.fat").arg("-n").arg(&image.path), &[]).expect_status(0);
            assert_eq!(report.text().lines().count(), 2, "{board}: {}", report.text());
        }
    }
}

#[test]
fn file_calls_name_a_card_that_is_missing_or_pulled() {
    for board in boards() {
        run(FILES, board).expect_status(0).expect_stdout("failed: no card is present\n");
    }
    let image = card_from_a_pc(32 * MIB, 0);
    let mut card = image.card();
    card.pulled_after_bytes = Some(100_000);
    assert_eq!(on_pico(&pico_flash(FILES), card), "hello\nfailed: the card was removed\n");
}
