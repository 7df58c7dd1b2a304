//! Each shortcut of arithmetic, held to the way without it.

use super::apply::Rounder;
use super::rational::{rational, structural};
use super::real::{self, Ball};
use super::special::special_case;
use super::tail::Tail;
use super::{quick, *};
use crate::convert::{Flags, Lanes, Plan, Position, Rounding, TILE, Wanted};
use crate::format::Format;
use crate::number::{Estimate, Ratio, Value};
use crate::round::Mode;
use crate::testing::{Numbers, roundings};

/// Operands that are no special case and have no plainly exact result.
fn ordinary(op: Op, format: &Format, numbers: &mut Numbers) -> Option<Vec<Value>> {
    let nearest = Plan::nearest(format.clone());
    let mut operand = || match numbers.below(3) {
        0 => format.decode(numbers.code(format)),
        _ => {
            let size = 2f64.powi(numbers.below(14) as i32 - 7);
            nearest.decode(
                nearest
                    .convert(&((numbers.bits() as i64 as f64 / 2f64.powi(63)) * size).into(), 0)
                    .code,
            )
        }
    };
    let operands: Vec<Value> = (0..op.arity()).map(|_| operand()).collect();
    let is_computed = !op.is_test()
        && !matches!(op, Op::Nextafter | Op::Ldexp)
        && operands.iter().all(Value::is_finite);
    (is_computed
        && special_case(op, &operands).is_none()
        && structural(op, &operands, Mode::Up, 0).is_none())
    .then_some(operands)
}

#[test]
fn quick_results_equal_slow_ones() {
    let mut numbers = Numbers::new(6);
    for name in ["e4m3fn", "f16", "bf16", "f32", "f64", "f128", "int8", "e5m2:scale=0.1"] {
        for rounding in roundings().iter().filter(|rounding| rounding.keeps_values()) {
            let rounder = Rounder::new(Plan::new(name.parse().unwrap(), rounding).unwrap());
            for &op in Op::ALL.iter().cycle().take(12 * Op::ALL.len()) {
                let Some(operands) = ordinary(op, &rounder.plan.format, &mut numbers) else {
                    continue;
                };
                let random = rounder.plan.random(Position::at(numbers.bits()));
                assert_eq!(
                    rounder.apply(op, &operands, random),
                    rounder.slowly(op, &operands, random),
                    "{op:?} {operands:?} {name} {rounding:?}"
                );
            }
        }
    }
}

fn holds(estimate: &Estimate, ends: &[Ratio; 2]) -> bool {
    let end = |units: &Ratio| {
        (&Ratio::integer(estimate.low) + units)
            .times_power_of_two(i64::from(estimate.exponent) - 127)
    };
    let (low, high) = (end(&Ratio::integer(0)), end(&Ratio::integer(estimate.width)));
    estimate.is_lost()
        || (ends[0].negative == estimate.negative
            && ends.iter().any(|x| low <= x.abs())
            && ends.iter().any(|x| x.abs() <= high))
}

fn is_narrow([low, high]: &[Ratio; 2]) -> bool {
    !low.is_zero()
        && low.log2().abs() < 900
        && (high - low).times_power_of_two(140).cmp_magnitude(low).is_lt()
}

#[test]
fn every_estimate_holds_the_true_value() {
    let (mut numbers, format) = (Numbers::new(7), Format::named("f32"));
    for &op in Op::ALL.iter().cycle().take(400 * Op::ALL.len()) {
        let Some(operands) = ordinary(op, &format, &mut numbers)
            .filter(|operands| rational(op, operands, 64).is_none())
        else {
            continue;
        };
        let Some(ends) = real::enclose::<Ball>(op, &operands, 512).ends().filter(is_narrow) else {
            continue;
        };
        // libm must be sixteen times better than it is trusted to be.
        let narrowed =
            |x: Estimate| Estimate { low: x.low + x.width / 32 * 15, width: x.width / 16, ..x };
        let by_libm = quick::function(op, &operands)
            .filter(|x| !x.is_lost() && x.low.checked_add(x.width).is_some())
            .map(narrowed);
        let estimates = [
            by_libm,
            Tail::of(op, &operands).and_then(|tail| tail.estimate()),
            Some(real::enclose::<Estimate>(op, &operands, 100)),
        ];
        for (way, estimate) in estimates.iter().enumerate() {
            assert!(
                estimate.is_none_or(|estimate| holds(&estimate, &ends)),
                "way {way}: {op:?} {operands:?}"
            );
        }
    }
}

#[test]
fn tiles_of_rows_equal_single_rows() {
    let mut numbers = Numbers::new(8);
    for (name, from) in [
        ("f32", "f32"),
        ("bf16", "bf16"),
        ("e4m3fn", "e4m3fn"),
        ("e2m1", "e2m1"),
        ("int8", "int8"),
        ("f16", "f32"),
        ("e5m2:scale=0.1", "f16"),
    ] {
        for rounding in roundings().iter().filter(|rounding: &&Rounding| rounding.via.is_none()) {
            let Ok(plan) = Plan::new(name.parse().unwrap(), rounding) else { continue };
            let Ok(calculator) = Calculator::new(plan, Some(Format::named(from)), false) else {
                continue;
            };
            let format = calculator.operand_format();
            for &op in Op::ALL.iter().filter(|&&op| calculator.has_slices(op)) {
                let mut code = |row: usize| match row % 3 {
                    0 => numbers.code(format) as u32,
                    _ => {
                        calculator
                            .operand_plan()
                            .convert(
                                &((numbers.below(129) as f64 - 64.0) / [16.0, 7.0][row % 2]).into(),
                                0,
                            )
                            .code as u32
                    }
                };
                let columns: Vec<Vec<u32>> =
                    (0..op.arity()).map(|_| (0..96).map(&mut code).collect()).collect();
                for wanted in [Wanted::All, Wanted::Codes] {
                    let (mut codes, mut flags) = ([0; TILE], [0; TILE]);
                    let mut out = Lanes {
                        start: Position::at(0),
                        wanted,
                        codes: &mut codes,
                        flags: &mut flags,
                    };
                    calculator.apply_slice(
                        op,
                        &columns.iter().map(Vec::as_slice).collect::<Vec<_>>(),
                        96,
                        &mut out,
                    );
                    for row in 0..96 {
                        let operands: Vec<Operand> = columns
                            .iter()
                            .map(|column| Operand::Code(column[row].into()))
                            .collect();
                        let is_same =
                            match calculator.row(op, &operands, row as u64, Detail::Result) {
                                Ok(Answer { outcome: Outcome::Number(scalar), evaluation }) => {
                                    scalar.code == u128::from(codes[row])
                                        && (wanted == Wanted::Codes
                                            || u32::from(evaluation.flags.0) == flags[row])
                                }
                                _ => Flags(flags[row] as u8).intersects(Flags::NO_NAN),
                            };
                        assert!(is_same, "{op:?} {operands:x?} {name} {rounding:?} {wanted:?}");
                    }
                }
            }
        }
    }
}
