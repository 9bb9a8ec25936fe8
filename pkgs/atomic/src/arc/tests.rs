//! The same steps on std's `Arc` and on ours.

use std::{any::Any, borrow::Cow, fmt::Display, rc::Rc, thread};

#[derive(Clone, Debug, Default)]
#[repr(align(64))]
struct Aligned(u8, Rc<()>);

macro_rules! transcript {
    ($($library:ident)::+) => {{
        use $($library)::+::{Arc, Weak};
        let mut log = Vec::new();
        let mut note = |seen: &dyn std::fmt::Debug| log.push(format!("{seen:?}"));

        // The token's count shows how many values are alive.
        let (token, mut rng) = (Rc::new(()), fastrand::Rng::with_seed(6));
        let (mut strong, mut weak) = (Vec::new(), vec![Weak::new()]);
        for _ in 0..if cfg!(miri) { 300 } else { 20_000 } {
            if strong.is_empty() {
                strong.push(Arc::new(Aligned(rng.u8(..), token.clone())));
            }
            let (s, w) = (rng.usize(..strong.len()), rng.usize(..weak.len()));
            note(&(Arc::strong_count(&strong[s]), Arc::weak_count(&strong[s]), strong[s].0));
            note(&(weak[w].strong_count(), weak[w].weak_count(), Rc::strong_count(&token)));
            note(&(Arc::as_ptr(&strong[s]).is_aligned(), Arc::ptr_eq(&strong[0], &strong[s])));
            match rng.u8(..12) {
                0 | 1 => strong.push(strong[s].clone()),
                2 => weak.push(Arc::downgrade(&strong[s])),
                3 => strong.extend(weak[w].clone().upgrade()),
                4 | 5 if w > 0 => drop(weak.swap_remove(w)),
                6 => note(&Arc::try_unwrap(strong.swap_remove(s))),
                7 => note(&Arc::into_inner(strong.swap_remove(s))),
                8 => note(&Arc::unwrap_or_clone(strong.swap_remove(s))),
                9 => note(&Arc::get_mut(&mut strong[s])),
                10 => Arc::make_mut(&mut strong[s]).0 = rng.u8(..),
                _ => strong.push(Arc::new(Aligned(rng.u8(..), strong[s].1.clone()))),
            }
        }
        drop((strong, weak));
        note(&Rc::strong_count(&token));

        let shown = Arc::<dyn Display>::from(Box::new(String::from("pump")) as Box<dyn Display>);
        note(&format!("{shown:>6} {:?}", Arc::downgrade(&shown)));
        let any = Box::new(Aligned::default()) as Box<dyn Any>;
        note(&Arc::<dyn Any>::from(any).downcast_ref::<Aligned>());
        let any = Arc::<dyn Any + Send + Sync>::from(Box::new(()) as Box<dyn Any + Send + Sync>);
        note(&(any.clone().downcast::<u8>().is_ok(), any.downcast::<()>().is_ok()));
        note(&Arc::<[u8]>::from(Arc::<str>::from(Cow::Borrowed("ab"))));
        note(&Arc::<[u8; 3]>::try_from((1..4).collect::<Arc<[u8]>>()));
        note(&Arc::<[u8; 2]>::try_from(Arc::<[u8]>::default()));
        note(&Arc::new_cyclic(|me| (me.upgrade().is_some(), me.strong_count())));
        note(&(Arc::new(1) < Arc::new(2), Arc::pin(3)));
        // SAFETY: zeros are integers, and each raw pointer has a count.
        unsafe {
            note(&Arc::<u64>::new_zeroed().assume_init());
            note(&Arc::<[u16]>::new_zeroed_slice(3).assume_init());
            let raw = Arc::into_raw(Arc::new(5));
            Arc::increment_strong_count(raw);
            let back = Arc::from_raw(raw);
            note(&Arc::strong_count(&back));
            Arc::decrement_strong_count(raw);
            note(&Weak::from_raw(Arc::downgrade(&back).into_raw()).upgrade());
        }
        log
    }};
}

#[test]
fn behaves_as_std() {
    for (step, (ours, std)) in transcript!(super).iter().zip(&transcript!(std::sync)).enumerate() {
        assert_eq!(ours, std, "step {step}");
    }
}

#[test]
fn exactly_one_thread_gets_the_value() {
    for _ in 0..if cfg!(miri) { 5 } else { 300 } {
        let shared = super::Arc::new(vec![1]);
        let racers = [shared.clone(), shared.clone(), shared].map(|handle| {
            thread::spawn(move || {
                let again = super::Arc::downgrade(&handle).upgrade();
                drop(again);
                super::Arc::into_inner(handle)
            })
        });
        assert_eq!(racers.into_iter().filter_map(|racer| racer.join().unwrap()).count(), 1);
    }
}
