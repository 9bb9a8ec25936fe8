//! The system's functions, for the virtual machines to call and for native code to jump to.

use crate::{Fault, Memory};
use freecc_ir::system::Import;

/// A type that a register can hold.
pub(crate) trait Bits {
    fn from_bits(bits: u64) -> Self;
    fn into_bits(self) -> u64;
}

macro_rules! bits {
    ($($ty:ty: |$bits:ident| $from:expr, |$value:ident| $into:expr;)*) => {$(
        impl Bits for $ty {
            #[inline(always)]
            fn from_bits($bits: u64) -> Self {
                $from
            }

            #[inline(always)]
            fn into_bits(self) -> u64 {
                let $value = self;
                $into
            }
        }
    )*};
}

bits! {
    i32: |bits| bits as i32, |value| (value as u32).into();
    u32: |bits| bits as u32, |value| value.into();
    i64: |bits| bits as i64, |value| value as u64;
    u64: |bits| bits, |value| value;
    f32: |bits| f32::from_bits(bits as u32), |value| value.to_bits().into();
    f64: |bits| f64::from_bits(bits), |value| value.to_bits();
}

macro_rules! arithmetic {
    ($($name:ident($($arg:ident: $ty:ty),*) -> $result:ty = $body:expr;)*) => {
        /// `None` if the import is not plain arithmetic.
        fn evaluate(import: Import, next: &mut impl FnMut(usize) -> u64) -> Option<u64> {
            match import {
                $(Import::$name => {
                    $(let $arg = <$ty as Bits>::from_bits(next(size_of::<$ty>()));)*
                    Some(<$result as Bits>::into_bits($body))
                })*
                _ => None,
            }
        }

        /// The address of a C function that does the arithmetic.
        #[cfg(target_arch = "arm")]
        pub(crate) fn arithmetic_address(import: Import) -> Option<u32> {
            match import {
                // `aapcs` passes floats in integer registers even where there is an FPU.
                $(Import::$name => {
                    extern "aapcs" fn function($($arg: $ty),*) -> $result {
                        $body
                    }
                    Some(function as *const () as u32)
                })*
                _ => None,
            }
        }
    };
}

arithmetic! {
    Sqrt(x: f64) -> f64 = x.sqrt();
    Cbrt(x: f64) -> f64 = x.cbrt();
    Sin(x: f64) -> f64 = x.sin();
    Cos(x: f64) -> f64 = x.cos();
    Tan(x: f64) -> f64 = x.tan();
    Asin(x: f64) -> f64 = x.asin();
    Acos(x: f64) -> f64 = x.acos();
    Atan(x: f64) -> f64 = x.atan();
    Sinh(x: f64) -> f64 = x.sinh();
    Cosh(x: f64) -> f64 = x.cosh();
    Tanh(x: f64) -> f64 = x.tanh();
    Exp(x: f64) -> f64 = x.exp();
    Log(x: f64) -> f64 = x.ln();
    Log2(x: f64) -> f64 = x.log2();
    Log10(x: f64) -> f64 = x.log10();
    Floor(x: f64) -> f64 = x.floor();
    Ceil(x: f64) -> f64 = x.ceil();
    Trunc(x: f64) -> f64 = x.trunc();
    Round(x: f64) -> f64 = x.round();
    Fabs(x: f64) -> f64 = x.abs();
    Atan2(y: f64, x: f64) -> f64 = y.atan2(x);
    Pow(x: f64, y: f64) -> f64 = x.powf(y);
    Fmod(x: f64, y: f64) -> f64 = x % y;
    Hypot(x: f64, y: f64) -> f64 = x.hypot(y);
    DivI32(a: i32, b: i32) -> i32 = a.checked_div(b).unwrap_or(a);
    DivU32(a: u32, b: u32) -> u32 = a.checked_div(b).unwrap_or(a);
    RemI32(a: i32, b: i32) -> i32 = a.checked_rem(b).unwrap_or(0);
    RemU32(a: u32, b: u32) -> u32 = a.checked_rem(b).unwrap_or(0);
    MulI64(a: i64, b: i64) -> i64 = a.wrapping_mul(b);
    DivI64(a: i64, b: i64) -> i64 = a.checked_div(b).unwrap_or(a);
    DivU64(a: u64, b: u64) -> u64 = a.checked_div(b).unwrap_or(a);
    RemI64(a: i64, b: i64) -> i64 = a.checked_rem(b).unwrap_or(0);
    RemU64(a: u64, b: u64) -> u64 = a.checked_rem(b).unwrap_or(0);
    ShlI64(a: i64, count: u32) -> i64 = a.wrapping_shl(count);
    ShrI64(a: i64, count: u32) -> i64 = a.wrapping_shr(count);
    ShrU64(a: u64, count: u32) -> u64 = a.wrapping_shr(count);
    AddF32(a: f32, b: f32) -> f32 = a + b;
    SubF32(a: f32, b: f32) -> f32 = a - b;
    MulF32(a: f32, b: f32) -> f32 = a * b;
    DivF32(a: f32, b: f32) -> f32 = a / b;
    CmpF32(a: f32, b: f32) -> i32 = a.partial_cmp(&b).map_or(1, |order| order as i32);
    AddF64(a: f64, b: f64) -> f64 = a + b;
    SubF64(a: f64, b: f64) -> f64 = a - b;
    MulF64(a: f64, b: f64) -> f64 = a * b;
    DivF64(a: f64, b: f64) -> f64 = a / b;
    CmpF64(a: f64, b: f64) -> i32 = a.partial_cmp(&b).map_or(1, |order| order as i32);
    F32ToF64(x: f32) -> f64 = x.into();
    F64ToF32(x: f64) -> f32 = x as f32;
    I32ToF32(x: i32) -> f32 = x as f32;
    I32ToF64(x: i32) -> f64 = x.into();
    I64ToF32(x: i64) -> f32 = x as f32;
    U64ToF32(x: u64) -> f32 = x as f32;
    I64ToF64(x: i64) -> f64 = x as f64;
    U64ToF64(x: u64) -> f64 = x as f64;
    F32ToI32(x: f32) -> i32 = x as i32;
    F64ToI32(x: f64) -> i32 = x as i32;
    F64ToI64(x: f64) -> i64 = x as i64;
    F64ToU64(x: f64) -> u64 = x as u64;
}

/// Runs any import but the system call. `next` gives each argument in turn, given its size.
pub(crate) fn call(
    import: Import,
    memory: &mut Memory,
    mut next: impl FnMut(usize) -> u64,
) -> Result<u64, Fault> {
    if let Some(result) = evaluate(import, &mut next) {
        return Ok(result);
    }
    let [to, from, count] = [(); 3].map(|()| next(4) as u32);
    match import {
        Import::Memset => memory.slice(to, count)?.fill(from as u8),
        _ => memory.copy(to, from, count)?,
    }
    Ok(to.into())
}
