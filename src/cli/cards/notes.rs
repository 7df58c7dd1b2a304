//! A sentence for each thing about a result that would surprise its reader.

use super::libraries;
use crate::arith::is_tie;
use crate::cli::conversion::{Conversion, bits as hex};
use crate::cli::view::numbers::brief;
use crate::convert::profile::{Negative, Overflow, Rule};
use crate::convert::{Flags, Plan, Rounding};
use crate::format::{Class, Format, NanCodes, low_bits};
use crate::number::{Kind, Ratio, Value};
use crate::round::Mode;

pub(super) fn about(result: &Conversion) -> Vec<String> {
    let mut notes = Vec::new();
    match (result.input, result.subject.blocks) {
        (Some(input), None) => notes.extend([
            first_step(result, input),
            rounding(result, input),
            through_a_wider_float(result, input),
            libraries::disagreement(result, input),
        ]),
        (Some(_), Some(_)) if result.flags.intersects(Flags::OVERFLOW) => notes.push(Some(
            "This element was clipped to the largest that its block's scale allows.".into(),
        )),
        _ => {}
    }
    let is_explained = result.flags.intersects(Flags::OVERFLOW | Flags::INVALID)
        || (result.flags.intersects(Flags::UNDERFLOW) && result.class() == Class::Zero);
    notes.push(about_code(result.format(), result.code).filter(|_| !is_explained));
    notes.into_iter().flatten().collect()
}

/// What `via` or a library's f32 made of the input, if it changed it.
fn first_step(result: &Conversion, input: &Value) -> Option<String> {
    let first = Plan::first_step(&result.subject.plan.rounding)?;
    let between = first.convert(input, 0);
    let direct = Plan::with_rule(
        result.format().clone(),
        &Rounding { via: None, like: None, ..result.subject.plan.rounding.clone() },
        result.subject.plan.rule,
    );
    let direct = direct.convert(input, 0).code;
    (between.flags != Flags::NONE
        && direct != result.code
        && !result.format().has_parameters()
        && !result.subject.plan.is_stochastic())
    .then(|| {
        let (middle, format) = (brief(&first.decode(between.code)), result.format());
        format!(
            "It was rounded twice: first to {middle} in {}. One rounding would give {} ({}).",
            first.format,
            brief(&format.decode(direct)),
            hex(format, direct)
        )
    })
}

fn rounding(result: &Conversion, input: &Value) -> Option<String> {
    let (plan, format, value) = (result.subject.plan, result.format(), result.value());
    let name = &format.name;
    let unsigned_float = format.float().is_some_and(|float| !float.signed);
    if input.is_nan() {
        (!format.has_nan())
            .then(|| format!("{name} has no NaN, so the library makes a number of it."))
    } else if unsigned_float && input.is_negative() && !input.is_zero() {
        Some(match plan.rule.negative {
            Negative::Magnitude => {
                format!("{name} has no sign, and the library ignores the input's.")
            }
            _ if value.is_nan() => format!(
                "{name} has no sign, so a negative number is invalid. --saturate gives its lowest \
                 value."
            ),
            _ => format!("{name} has no sign, so a negative number saturates to its lowest value."),
        })
    } else if result.flags.intersects(Flags::OVERFLOW) {
        Some(overflow(result, input))
    } else if format.float().is_some_and(|float| !float.has_zero)
        && (input.is_zero() || result.flags.intersects(Flags::UNDERFLOW))
    {
        Some(format!(
            "{name} has no zero: its smallest value, code 0, is {}.",
            brief(&format.decode(0))
        ))
    } else if result.flags.intersects(Flags::UNDERFLOW) && value.is_zero() {
        let smallest = brief(&format.spacing_at(&value));
        let sign = if input.is_negative() && !value.is_negative() {
            format!(" The sign is lost too, since {name} has no -0.")
        } else {
            String::new()
        };
        Some(match plan.rounding.flush_to_zero {
            true => format!(
                "It underflowed: --ftz turns every result below {} into zero.{sign}",
                brief(&format.min_normal()?)
            ),
            false if is_tie(&value, input, format) => format!(
                "It underflowed to zero, on a tie: the input is exactly half the smallest \
                 magnitude, {smallest}.{sign}"
            ),
            false => format!(
                "It underflowed to zero: the smallest magnitude in {name} is {smallest}.{sign}"
            ),
        })
    } else if input.is_zero() && input.is_negative() && value.is_zero() && !value.is_negative() {
        Some(format!("{name} has no negative zero, so -0 becomes 0."))
    } else if plan.is_stochastic() && result.flags.intersects(Flags::INEXACT) {
        Some(
            "Stochastic rounding takes either neighbour, the nearer one more often. Another \
             --seed may give the other."
                .into(),
        )
    } else {
        is_tie(&value, input, format).then(|| tie_rule(plan.rule.mode, format)).flatten().map(
            |rule| format!("The input is a tie, exactly halfway between two values, and {rule}."),
        )
    }
}

/// How `mode` breaks a tie, if a tie matters to it.
pub(super) fn tie_rule(mode: Mode, format: &Format) -> Option<&'static str> {
    match mode {
        Mode::NearestEven if format.float().is_some_and(|float| !float.has_zero) => {
            Some("with one bit of precision, nearest-even takes the upper one")
        }
        Mode::NearestEven if format.zero_point % 2 != 0 => {
            Some("nearest-even takes the one that is even before the zero point is added")
        }
        Mode::NearestEven => Some("nearest-even takes the one whose last bit is 0"),
        Mode::NearestAway => Some("nearest-away takes the one farther from zero"),
        _ => None,
    }
}

/// Where overflow starts on the input's side, found by trying the places where it can.
fn threshold(plan: &Plan, last: &Value, negative: bool) -> Option<String> {
    let plan = Plan::with_rule(plan.format.clone(), &Rounding::default(), plan.rule);
    let quarter = plan.format.spacing_at(last).ratio()?.times_power_of_two(-2).with_sign(negative);
    let past =
        |quarters: u8| Some(Value::from(&last.ratio()? + &(&quarter * &Ratio::integer(quarters))));
    let first = (1..=5).find(|&quarters| {
        past(quarters).is_some_and(|x| plan.convert(&x, 0).flags.intersects(Flags::OVERFLOW))
    })?;
    let edge = brief(&past(first & !1)?);
    let beyond = if negative { "below" } else { "above" };
    (!plan.is_stochastic()).then(|| {
        if first % 2 == 0 {
            format!("anything at or {beyond} {edge}")
        } else {
            format!("anything {beyond} {edge}")
        }
    })
}

fn overflow(result: &Conversion, input: &Value) -> String {
    let (plan, format, value) = (result.subject.plan, result.format(), result.value());
    let (name, negative) = (&format.name, input.is_negative());
    let last = format.decode(if negative { format.min_code() } else { format.max_code() });
    let end = format!(
        "the {} value in {format} is {}",
        if negative { "lowest" } else { "largest" },
        brief(&last)
    );
    let cause = match threshold(plan, &last, negative) {
        _ if !input.is_finite() => format!("Infinity counts as an overflow here: {end}."),
        Some(threshold) => format!("It overflowed: {end}, and {threshold} rounds past that."),
        None => format!("It overflowed: {end}."),
    };
    let Rule { overflow, mode, .. } = plan.rule;
    let effect = match value.kind() {
        Kind::Infinite => format!("--saturate gives {} in place of infinity.", brief(&last)),
        Kind::QuietNan | Kind::SignallingNan => format!(
            "{name} has no infinity, so the result is NaN; --saturate gives {}.",
            brief(&last)
        ),
        _ if format.float().is_none() => "An integer clamps to its range.".into(),
        _ if !format.has_nan() && !format.has_infinity() => {
            format!("{name} has neither infinity nor NaN, so it always saturates.")
        }
        _ if matches!(overflow, Overflow::Saturate | Overflow::SaturateFinite) => {
            "The result saturates there.".into()
        }
        _ => format!("Rounding {} stops there.", mode.name()),
    };
    format!("{cause} {effect}")
}

/// Most programs hold a number as an f32 or an f64 before they narrow it.
fn through_a_wider_float(result: &Conversion, input: &Value) -> Option<String> {
    let (plan, format) = (result.subject.plan, result.format());
    let is_direct =
        plan.rounding.via.is_none() && plan.rounding.like.is_none() && !plan.is_stochastic();
    let wider = [("f32", 24), ("f64", 53)]
        .into_iter()
        .find(|wider| plan.boundary_bits() <= wider.1)
        .filter(|_| is_direct)?
        .0;
    let twice =
        plan.clone().after(Some(Plan::nearest(Format::named(wider)))).convert(input, 0).code;
    (twice != result.code).then(|| {
        format!(
            "Going through {wider} first, as most programs do, rounds twice and gives {} ({}); \
             see --via {wider}.",
            brief(&format.decode(twice)),
            hex(format, twice)
        )
    })
}

/// What is odd about a code, however it came about.
pub(super) fn about_code(format: &Format, code: u128) -> Option<String> {
    let (float, name) = (format.float()?, &format.name);
    let stored = float.unpack(code);
    Some(match (format.class(code), float.nan) {
        (Class::Nan, _) if float.is_invalid(code) => "The integer bit is clear though the \
                                                      exponent is not zero. x87 treats this \
                                                      encoding as a signalling NaN."
            .into(),
        (Class::Nan, NanCodes::NegativeZero) => {
            format!("{name} has no negative zero: the code that would be -0 is its only NaN.")
        }
        (Class::Nan, NanCodes::Top) => format!(
            "In {name}, only a magnitude of all ones is a NaN. It is quiet, and has no payload."
        ),
        (Class::Nan, _) => {
            let payload = code & low_bits(float.mantissa_bits - 1);
            let (kind, bit) = if stored.kind == Kind::QuietNan {
                ("quiet", "set")
            } else {
                ("signalling", "clear")
            };
            format!(
                "This NaN is {kind}, since the top bit of its fraction is {bit}. The bits after \
                 that are its payload, {payload:#x}."
            )
        }
        (Class::Subnormal, _) => format!(
            "This value is subnormal: below {}, the exponent stops falling and the leading bit is \
             0, which leaves {} of the usual {} bits of precision.",
            brief(&format.min_normal()?),
            stored.significand.ilog2() + 1,
            float.precision()
        ),
        (Class::Zero, _) if stored.negative => "This is negative zero. It compares equal to 0, \
                                                but keeps its sign through * and /."
            .into(),
        _ => return None,
    })
}
