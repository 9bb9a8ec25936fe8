//! Names, large directories, and listing one while it changes.

mod support;

use std::collections::BTreeSet;

use freestd_fat::Error;
use support::{Card, list, read, write};

#[test]
fn a_look_up_or_a_create_reads_each_sector_once() {
    let card = Card::mkfs(64 << 20, "-F 32 -s 1");
    let mut volume = card.volume();
    let name = |n| format!("/logs/sensor reading {n}.csv");
    volume.create_dir(b"/logs").unwrap();
    (0..1000).for_each(|n| _ = write(&mut volume, &name(n), b"x").unwrap());
    for n in [10, 15, 500, 501] {
        volume.remove_file(name(n).as_bytes()).unwrap();
    }
    let data_start = volume.geometry().unwrap().data_start;
    let new =
        (1000..1020).map(name).chain(["/logs/short.txt".into(), format!("/logs/{:x<255}", "")]);
    for (path, create) in
        [name(999), name(5000)].map(|it| (it, false)).into_iter().chain(new.map(|it| (it, true)))
    {
        volume.eject().unwrap();
        card.state().reads.clear();
        if create {
            write(&mut volume, &path, b"").unwrap();
        } else {
            assert_eq!(volume.metadata(path.as_bytes()).is_ok(), path == name(999));
        }
        let reads: Vec<_> =
            card.state().reads.iter().copied().filter(|&it| it >= data_start).collect();
        assert_eq!(BTreeSet::from_iter(&reads).len(), reads.len(), "{path}");
        assert!(reads.len() > 180 || create, "{path}");
    }
    volume.eject().unwrap();
    card.fsck();
}

#[test]
fn names_are_as_on_linux() {
    let card = Card::mkfs(2 << 20, "");
    let mut volume = card.volume();
    for name in ["a:b", "a*", "a?", "a\\b", "a\"", "a<", "a>", "a|", "a\n", "a ", "..."] {
        assert_eq!(write(&mut volume, name, b""), Err(Error::Invalid), "{name}");
        assert_eq!(read(&mut volume, name), Err(Error::NotFound), "{name}");
    }
    assert_eq!(volume.create_dir(b"\xFF"), Err(Error::Invalid));
    assert_eq!(write(&mut volume, &"🦀".repeat(128), b""), Err(Error::NameTooLong));
    assert_eq!(read(&mut volume, &"./".repeat(2048)), Err(Error::NameTooLong));

    let crabs = format!("/{}.", "🦀".repeat(127));
    for name in ["/Élan vital.txt", "/éLAN VITAL.TXT..", "/note", &crabs] {
        write(&mut volume, name, b"x").unwrap();
    }
    volume.rename(b"/note", b"/NOTE").unwrap();
    let names = BTreeSet::from_iter(list(&mut volume, "").unwrap().into_iter().map(|it| it.0));
    assert_eq!(
        names,
        ["/Élan vital.txt", "/NOTE", crabs.trim_end_matches('.')].map(String::from).into()
    );
    assert_eq!(read(&mut volume, "/_lanvi~1.txt").unwrap(), b"x");
    card.fsck();
}

#[test]
fn a_listing_has_each_old_entry_once_while_the_directory_changes() {
    let card = Card::mkfs(2 << 20, "-s 1");
    let mut volume = card.volume();
    volume.create_dir(b"/d").unwrap();
    (0..60).for_each(|n| _ = write(&mut volume, &format!("/d/entry {n}"), b"").unwrap());
    (20..40).for_each(|n| volume.remove_file(format!("/d/entry {n}").as_bytes()).unwrap());
    let (mut listing, mut seen) = (volume.open_listing(b"/d").unwrap(), Vec::new());
    while let Some((name, _)) = volume.next_entry(&mut listing).unwrap() {
        volume
            .rename(format!("/d/{name}").as_bytes(), format!("/d/{name}.old").as_bytes())
            .unwrap();
        _ = volume.remove_file(b"/d/entry 59");
        seen.push(name);
    }
    assert_eq!(seen, (0..20).chain(40..59).map(|n| format!("entry {n}")).collect::<Vec<_>>());
    volume.close_listing(listing);

    let mut listing = volume.open_listing(b"/d").unwrap();
    volume.empty_dir(b"/d").and_then(|()| volume.remove_dir(b"/d")).unwrap();
    write(&mut volume, "/over its clusters", &vec![b'A'; 2 << 20]).unwrap();
    assert!(volume.next_entry(&mut listing).unwrap().is_none());
    volume.close_listing(listing);
    card.fsck();
}

#[test]
fn making_and_removing_files_does_not_grow_a_directory() {
    let card = Card::mkfs(2 << 20, "-s 1");
    let mut volume = card.volume();
    volume.create_dir(b"/d").unwrap();
    let name = |n: usize| format!("/d/{n}{}", "x".repeat(n * 37 % 250));
    let free = volume.space().unwrap().free;
    for n in 0..1500 {
        write(&mut volume, &name(n + 4), b"").unwrap();
        assert_eq!(volume.remove_file(name(n).as_bytes()).is_ok(), n >= 4);
    }
    assert!(free - volume.space().unwrap().free <= 12 * 512);
    card.fsck();
}
