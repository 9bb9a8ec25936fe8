use crate::Import;

macro_rules! unary {
    ($name:literal, $function:expr) => {
        ($name, |call| Ok($function(call.double(0)).into()))
    };
}

/// What `Double` has beyond arithmetic.
pub const MATH: &[Import] = &[
    ("math.fromBits", |call| Ok(f64::from_bits(call.int(0) as u64).into())),
    ("math.pow", |call| Ok(call.double(0).powf(call.double(1)).into())),
    unary!("math.toBits", |x: f64| x.to_bits() as i64),
    unary!("math.toInt", |x| x as i64),
    unary!("math.single", |x| f64::from(x as f32)),
    unary!("math.sqrt", f64::sqrt),
    unary!("math.exp", f64::exp),
    unary!("math.log", f64::ln),
    unary!("math.sin", f64::sin),
    unary!("math.cos", f64::cos),
    unary!("math.tan", f64::tan),
    unary!("math.asin", f64::asin),
    unary!("math.acos", f64::acos),
    unary!("math.atan", f64::atan),
    unary!("math.sinh", f64::sinh),
    unary!("math.cosh", f64::cosh),
    unary!("math.tanh", f64::tanh),
    unary!("math.asinh", f64::asinh),
    unary!("math.acosh", f64::acosh),
    unary!("math.atanh", f64::atanh),
];
