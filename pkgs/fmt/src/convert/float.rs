//! Floats: `freestd-float` makes the digits, and this adds the sign and the padding.

use core::fmt::Result;

use freestd_float::{Case, Float, Text};

use super::{Scalar, pad};
use crate::kind::Kind;
use crate::options::Spec;
use crate::out::Out;

macro_rules! floats {
    ($($float:ty),*) => {$(
        // SAFETY: it prepends nothing.
        unsafe impl Scalar for $float {
            #[inline(always)]
            fn write(&self, out: &mut Out<'_>, kind: Kind, spec: &Spec) -> Option<Result> {
                Some(write(out, *self, kind, spec))
            }
        }
    )*};
}

floats!(f32, f64);

#[inline(always)]
fn write<F: Float>(out: &mut Out<'_>, value: F, kind: Kind, spec: &Spec) -> Result {
    let case = match kind {
        Kind::LowerExp => Some(Case::Lower),
        Kind::UpperExp => Some(Case::Upper),
        _ => None,
    };
    let precision = spec.precision.get(out.precision);
    let decorated = spec.width.is_set() || spec.sign == b'+';
    // Chosen outside the closure, which may not be inlined, so that only one is linked.
    let decorate = if decorated { general } else { plain };
    let finish = |text: &Text<'_>| decorate(out, text, spec);
    match (precision, case) {
        (Some(precision), Some(case)) => {
            freestd_float::fixed_exponential(value, precision, case, finish)
        }
        (Some(precision), None) => freestd_float::fixed(value, precision, finish),
        (None, Some(case)) => freestd_float::exponential(value, case, finish),
        (None, None) if matches!(kind, Kind::Debug) => freestd_float::debug(value, finish),
        (None, None) => freestd_float::display(value, finish),
    }
}

fn plain(out: &mut Out<'_>, text: &Text<'_>, _: &Spec) -> Result {
    if !text.sign(false).is_empty() {
        out.text("-")?;
    }
    unsigned(out, text)
}

fn general(out: &mut Out<'_>, text: &Text<'_>, spec: &Spec) -> Result {
    let sign = text.sign(spec.sign == b'+');
    let trailing = pad::before_number(out, spec, sign, sign.len() + text.unsigned_len())?;
    unsigned(out, text)?;
    pad::after(out, spec, trailing)
}

fn unsigned(out: &mut Out<'_>, text: &Text<'_>) -> Result {
    text.write(|piece| out.text(piece))
}
