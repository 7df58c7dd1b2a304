//! Wide formats against rustc_apfloat, on seeded random cases.

use numbits::{Mode, Plan, Rounding};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use rustc_apfloat::ieee::{Double, Quad, Single, X87DoubleExtended};
use rustc_apfloat::{Float, Round, Status, StatusAnd};

use crate::support::output;

const MODES: [(Mode, Round); 5] = [
    (Mode::NearestEven, Round::NearestTiesToEven),
    (Mode::NearestAway, Round::NearestTiesToAway),
    (Mode::TowardZero, Round::TowardZero),
    (Mode::Up, Round::TowardPositive),
    (Mode::Down, Round::TowardNegative),
];

fn samples<T: std::fmt::Debug>(strategy: impl Strategy<Value = T>, count: usize) -> Vec<T> {
    let mut runner = TestRunner::deterministic();
    (0..count).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
}

fn text_rounds_alike<F: Float>(name: &str, range: i32) {
    let decimal = ("-?[0-9]{1,20}\\.[0-9]{0,25}", prop_oneof![-30..30, -range..range])
        .prop_map(|(digits, power)| format!("{digits}e{power}"));
    let hex = ("-?0x1\\.[08f]{0,30}[0-9a-f]", -4 * range..4 * range)
        .prop_map(|(digits, power)| format!("{digits}p{power}"));
    let texts = samples(prop_oneof![decimal, hex], 2000);
    for (mode, round) in MODES {
        let plan =
            Plan::new(name.parse().unwrap(), &Rounding { mode, ..Rounding::default() }).unwrap();
        for text in &texts {
            let ours = plan.encode(&text.parse().unwrap(), 0).unwrap().code;
            assert_eq!(
                ours,
                F::from_str_r(text, round).unwrap().value.to_bits(),
                "{text} as {name} {mode:?}"
            );
            let exact = plan.decode(ours).to_string();
            assert_eq!(
                plan.encode(&exact.parse().unwrap(), 0).unwrap().code,
                ours,
                "{exact} as {name}"
            );
        }
    }
}

fn operations_agree<F: Float>(name: &str) {
    // Few set bits and nearby exponents make ties and cancellations likely.
    let significand =
        prop_oneof![any::<u128>(), 0..16u128, (0..128u32).prop_map(|n| u128::MAX >> n)];
    let exponent = prop_oneof![4 => -3..3, 2 => -130..130, 1 => 2 * F::MIN_EXP..F::MAX_EXP];
    let number = (significand, exponent, any::<bool>()).prop_map(|(bits, exponent, negative)| {
        let x = F::from_u128_r(bits >> 1, Round::TowardZero).value.frexp(&mut 0).scalbn(exponent);
        (if negative { -x } else { x }).to_bits()
    });
    let rows = samples(proptest::array::uniform3(number), 3000);
    type Operation<F> = fn([F; 3], Round) -> StatusAnd<F>;
    let operations: [(&str, usize, Operation<F>); 5] = [
        ("add", 2, |[a, b, _], round| a.add_r(b, round)),
        ("sub", 2, |[a, b, _], round| a.sub_r(b, round)),
        ("mul", 2, |[a, b, _], round| a.mul_r(b, round)),
        ("div", 2, |[a, b, _], round| a.div_r(b, round)),
        ("fma", 3, |[a, b, c], round| a.mul_add_r(b, c, round)),
    ];
    for ((op, arity, operation), (mode, round)) in
        operations.into_iter().flat_map(|operation| MODES.map(|mode| (operation, mode)))
    {
        let input: String = rows
            .iter()
            .map(|row| {
                row[..arity].iter().map(|bits| format!("{bits:#x} ")).collect::<String>() + "\n"
            })
            .collect();
        let results = output(
            &format!("arith -f {name} -r {} --op {op} --bits --fields hex,flags", mode.name()),
            &input,
        );
        assert_eq!(results.lines().count(), rows.len());
        for (line, row) in results.lines().zip(&rows) {
            let (theirs, (hex, flags)) =
                (operation(row.map(F::from_bits), round), line.split_once('\t').unwrap());
            let ours = F::from_bits(u128::from_str_radix(hex, 16).unwrap());
            let same_flags = [
                ("inexact", Status::INEXACT),
                ("invalid", Status::INVALID_OP),
                ("divide", Status::DIV_BY_ZERO),
            ]
            .iter()
            .all(|(name, flag)| flags.contains(name) == theirs.status.contains(*flag));
            assert!(
                (ours.bitwise_eq(theirs.value) || (ours.is_nan() && theirs.value.is_nan()))
                    && same_flags,
                "{op} {row:x?} in {name} {mode:?}: {line}"
            );
        }
    }
}

#[test]
fn f32() {
    text_rounds_alike::<Single>("f32", 60);
    operations_agree::<Single>("f32");
}

#[test]
fn f64() {
    text_rounds_alike::<Double>("f64", 340);
    operations_agree::<Double>("f64");
}

#[test]
fn f80() {
    text_rounds_alike::<X87DoubleExtended>("f80", 4970);
    operations_agree::<X87DoubleExtended>("f80");
}

#[test]
fn f128() {
    text_rounds_alike::<Quad>("f128", 4990);
    operations_agree::<Quad>("f128");
}
