//! + − × ÷ on every pair of every format of up to 8 bits, in every deterministic mode.

use numbits::Mode;

use crate::oracle::{Oracle, formats};
use crate::support::output;

/// The nearest f64, the sign of what it leaves out, and any flag that the operation itself raises.
fn exact(op: &str, a: f64, b: f64, mode: Mode) -> (f64, f64, &'static str) {
    let b = if op == "sub" { -b } else { b };
    let (result, excess) = match op {
        "mul" => (a * b, 0.0),
        "div" => (a / b, (-(a / b)).mul_add(b, a) / b),
        _ if a + b == 0.0 && mode == Mode::Down => (-(-a - b), 0.0),
        _ => (a + b, if a.abs() > b.abs() { b - (a + b - a) } else { a - (a + b - b) }),
    };
    match result {
        _ if result.is_nan() => {
            (f64::NAN, 0.0, if a.is_nan() || b.is_nan() { "" } else { "invalid" })
        }
        _ if result.is_infinite() => {
            (result, 0.0, if a.is_finite() && b == 0.0 { "divide-by-zero" } else { "" })
        }
        _ => (result, if excess.is_nan() { 0.0 } else { excess }, ""),
    }
}

fn expected(oracle: &Oracle, op: &str, [a, b]: [usize; 2]) -> Option<String> {
    // A NaN is signalling if a higher code is a NaN too, and its top mantissa bit is clear.
    let quiet = oracle.round(f64::NAN, 0.0, Mode::Up).map_or(0, |nan| nan.0 as usize);
    let is_signalling = |code: usize| {
        oracle.values[code].is_nan()
            && oracle.values.contains(&f64::INFINITY)
            && code & quiet != quiet
    };
    let result = |mode| {
        let (value, excess, own) = exact(op, oracle.values[a], oracle.values[b], mode);
        let own = if is_signalling(a) || is_signalling(b) { "invalid" } else { own };
        let (code, flags) = oracle.round(value, excess, mode)?;
        let flags = match (own, flags) {
            ("", flags) | (flags, "exact") => flags.to_owned(),
            (own, "invalid") => format!("invalid+{own}"),
            (own, flags) => format!("{own}+{flags}"),
        };
        Some(format!(
            "{code:0digits$x}\t{flags}",
            digits = oracle.values.len().ilog2().div_ceil(4) as usize
        ))
    };
    Mode::DETERMINISTIC
        .into_iter()
        .map(result)
        .collect::<Option<Vec<_>>>()
        .map(|results| results.join("\t"))
}

fn every_pair(op: &str) {
    for oracle in formats().iter().filter(|oracle| oracle.values.len() <= 256) {
        let codes = 0..oracle.values.len();
        let pairs = codes.clone().flat_map(|a| codes.clone().map(move |b| [a, b]));
        let (input, expected): (String, Vec<String>) = pairs
            .filter_map(|[a, b]| Some((format!("{a:#x} {b:#x}\n"), expected(oracle, op, [a, b])?)))
            .unzip();
        // --daz keeps rows off the vector path, and changes nothing where there are no subnormals.
        for option in
            ["", "--daz"].iter().take(1 + usize::from(oracle.is_integer || oracle.name == "e8m0"))
        {
            let results = output(
                &format!(
                    "arith -f {} -r all --op {op} --bits --fields hex,flags {option}",
                    oracle.name
                ),
                &input,
            );
            assert_eq!(results.lines().count(), expected.len());
            for ((line, expected), row) in results.lines().zip(&expected).zip(input.lines()) {
                assert_eq!(line, expected, "{op} {row} in {}", oracle.name);
            }
        }
    }
}

#[test]
fn add() {
    every_pair("add");
}

#[test]
fn sub() {
    every_pair("sub");
}

#[test]
fn mul() {
    every_pair("mul");
}

#[test]
fn div() {
    every_pair("div");
}
