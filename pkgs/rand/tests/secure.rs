//! The secure generator over a source that the test controls.

use std::{cell::Cell, collections::HashSet, thread};

use freestd_rand::{SecureRng, rand_core::TryRng, secure_bytes};

#[derive(Clone, Copy)]
enum Source {
    /// The same 32 bytes each time, three at a call.
    Trickle,
    DriesUp,
    Stuck,
}

thread_local! {
    static SOURCE: Cell<Source> = const { Cell::new(Source::Trickle) };
}

freestd_hooks::board! {
    entropy: |buf| {
        let (left, count) = (buf.len(), buf.len().min(3));
        match SOURCE.get() {
            Source::DriesUp if left < 10 => return 0,
            Source::Stuck => buf.fill(0xff),
            _ => buf[..count].fill(left as u8),
        }
        count
    },
}

/// The pool is the process's, and the first steps need it unused.
#[test]
fn fails_without_entropy_and_never_repeats_with_it() {
    for source in [Source::DriesUp, Source::Stuck] {
        SOURCE.set(source);
        let mut buf = [7; 40];
        let error = secure_bytes(&mut buf).unwrap_err();
        assert!(error.to_string().contains("`freestd_entropy`"));
        assert_eq!(buf, [7; 40]);
        assert_eq!(SecureRng.try_next_u32(), Err(error));
    }

    // `openssl enc -chacha20` with that key and a zero IV: the first 32 bytes become the next key.
    SOURCE.set(Source::Trickle);
    let mut first = [0; 16];
    secure_bytes(&mut first).unwrap();
    assert_eq!(u128::from_be_bytes(first), 0x1a120623a58bc240835f3dc086840112);

    let draw = || (0..200).map(|_| SecureRng.try_next_u64().unwrap()).collect::<Vec<_>>();
    let threads = [(); 4].map(|()| thread::spawn(draw));
    let values: HashSet<_> =
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect();
    assert_eq!(values.len(), 800);
}
