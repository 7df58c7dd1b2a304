//! Where libraries disagree, and why.

use crate::arith::is_tie;
use crate::cli::conversion::{Conversion, bits as hex};
use crate::cli::view::Page;
use crate::cli::view::numbers::{brief, shown};
use crate::convert::profile::{LIBRARIES, Nan, Negative, Overflow, Quirk};
use crate::convert::{Flags, Library, Plan, Rounding};
use crate::format::Format;
use crate::number::Value;
use crate::round::Mode;
use crate::text::list;

/// Gathers the items that have the same key, in the order that the keys first come up.
fn grouped<K: PartialEq, T>(items: impl IntoIterator<Item = (K, T)>) -> Vec<(K, Vec<T>)> {
    let mut groups: Vec<(K, Vec<T>)> = Vec::new();
    for (key, item) in items {
        match groups.iter_mut().find(|group| group.0 == key) {
            Some(group) => group.1.push(item),
            None => groups.push((key, vec![item])),
        }
    }
    groups
}

/// Names the libraries that give other bits than a default rounding does, f32 aside.
pub(super) fn disagreement(result: &Conversion, input: &Value) -> Option<String> {
    let (plan, format) = (result.subject.plan, result.format());
    let Rounding {
        mode: Mode::NearestEven,
        via: None,
        saturate: false,
        flush_to_zero: false,
        like,
        ..
    } = plan.rounding
    else {
        return None;
    };
    let through_f32 =
        plan.clone().after(Some(Plan::nearest(Format::named("f32")))).convert(input, 0).code;
    let others =
        LIBRARIES.iter().filter(|library| Some(**library) != like).filter_map(|&library| {
            let plan =
                Plan::new(format.clone(), &Rounding { like: Some(library), ..Rounding::default() })
                    .ok()?;
            let code = plan.encode(input, 0).ok()?.code;
            (code != result.code && code != through_f32)
                .then(|| ((code, brief(&plan.decode(code))), library.name))
        });
    let clauses: Vec<String> = grouped(others)
        .into_iter()
        .map(|((code, value), names)| {
            format!(
                "{} give{} {value} ({})",
                list(&names),
                if names.len() == 1 { "s" } else { "" },
                hex(format, code)
            )
        })
        .collect();
    (!clauses.is_empty())
        .then(|| format!("Libraries disagree here: {}. --like all says why.", clauses.join("; ")))
}

/// The part of a library's rule that decided this result.
fn reason(result: &Conversion, input: &Value) -> String {
    let (plan, format, value) = (result.subject.plan, result.format(), result.value());
    let rule = plan.rule;
    let unsigned = format.float().is_some_and(|float| !float.signed);
    let reason = match () {
        _ if result.flags.intersects(Flags::NO_NAN) => "there is no NaN to give",
        _ if input.is_nan() => match rule.nan {
            Nan::Quiet => "NaN becomes the quiet NaN",
            Nan::OnesPositive => "NaN sets every bit but the sign",
            Nan::OnesNegative => "NaN sets every bit",
            Nan::OnesWithSign => "NaN keeps its sign and sets the other bits",
            Nan::OppositeZero => "NaN becomes a zero of the other sign",
            Nan::Lowest => "NaN becomes the lowest code",
        },
        _ if unsigned && input.is_zero() && value.is_nan() => "zero is invalid",
        _ if unsigned && input.is_negative() && !input.is_zero() => match rule.negative {
            Negative::Magnitude => {
                return format!("the sign is ignored; rounds {}", rule.mode.name());
            }
            _ if value.is_nan() => "a negative number is invalid",
            _ => "a negative number saturates",
        },
        _ if Library::has(plan.rounding.like, Quirk::Graphcore) && format.scale.is_some() => {
            "multiplies by the scale, where others divide"
        }
        _ if !input.is_finite() && !value.is_finite() && !value.is_nan() => "infinity stays",
        _ if result.flags.intersects(Flags::OVERFLOW) => match () {
            _ if value.is_nan() => "overflow gives NaN",
            _ if value.is_finite() => "overflow saturates",
            _ if rule.overflow == Overflow::PastLargest => {
                "anything above the largest value is infinity"
            }
            _ => "overflow gives infinity",
        },
        _ if !result.flags.intersects(Flags::INEXACT) => "exact",
        _ => {
            let scaled = if format.scale.is_some() { "divides in f32, then " } else { "" };
            let tie = is_tie(&value, &input.to_f32().into(), format)
                && matches!(rule.mode, Mode::NearestEven | Mode::NearestAway);
            return format!(
                "{scaled}rounds {}{}",
                rule.mode.name(),
                if tie { ", and this is a tie" } else { "" }
            );
        }
    };
    reason.into()
}

/// One input in one format under several libraries, with those that agree together.
pub fn comparison(page: &mut Page, results: &[Conversion], input: &Value) {
    let first = &results[0];
    let key = |result: &Conversion| match result.flags.intersects(Flags::NO_NAN) {
        true => [String::new(), "error".into()],
        false => [hex(result.format(), result.code), shown(&result.value(), 16)],
    };
    let groups = grouped(results.iter().map(|result| (key(result), result)));
    let verdict = if groups.len() == 1 {
        "the libraries agree".into()
    } else {
        format!("{} different answers", groups.len())
    };
    page.title(&format!("{} as {}: {verdict}", first.origin.shown(), first.subject.name()));
    let rows = groups.into_iter().map(|([bits, value], members)| {
        let names: Vec<&str> = members
            .iter()
            .filter_map(|member| Some(member.subject.rounding().like?.name))
            .collect();
        let reasons: Vec<String> =
            grouped(members.iter().map(|member| (reason(member, input), ())))
                .into_iter()
                .map(|group| group.0)
                .collect();
        vec![bits, value, names.join(", "), reasons.join(", or ")]
    });
    page.prose_table(&["bits", "value", "libraries", "why"], rows);
    let as_f32 = Value::from(input.to_f32());
    page.notes(as_f32.compare(input).filter(|order| order.is_ne()).map(|_| {
        format!("Every library casts from an f32, so the input is {} first.", brief(&as_f32))
    }));
}
