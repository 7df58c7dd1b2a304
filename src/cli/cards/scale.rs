//! The cards of `round-scale`.

use super::block::scale_reason;
use crate::cli::commands::round_scale::record::Rounded;
use crate::cli::view::Page;
use crate::cli::view::numbers::{brief, power_of_two, rounded, shown, with_power};
use crate::convert::Flags;
use crate::format::ScaleRule;
use crate::number::{Ratio, Value};
use crate::round::Mode;
use crate::scale::power::{self, Fit, PowerRule};

fn read_as(page: &mut Page, label: &str, result: &Rounded) {
    let how =
        if result.read_flags.intersects(Flags::OVERFLOW) { ", since it overflows" } else { "" };
    page.labelled(label, &format!("{}, as an {}{how}", shown(&result.input, 50), result.from.name));
}

fn same(a: &Value, b: &Value) -> bool {
    a.compare(b).map_or(a.is_nan() == b.is_nan(), |order| order.is_eq())
}

const WHY_TORCHAO: &str =
    "It takes log2 in f32, and just under a power of two that rounds up to the integer";

pub fn rounded_scale(page: &mut Page, result: &Rounded) {
    let how = match result.rule {
        PowerRule::Power(Mode::Up) => "up",
        PowerRule::Power(Mode::Down) => "down",
        PowerRule::Power(_) => "to the nearest",
        _ => "down, like torchao",
    };
    page.title(&format!("{} rounded to a power of two, {how}", result.origin.shown()));
    read_as(page, "  scale   ", result);
    let log2 = |mode| power::round_log2(&result.input, mode);
    if let Some((below, above)) =
        log2(Mode::Down).zip(log2(Mode::Up)).filter(|(below, above)| below != above)
    {
        page.labelled(
            "  between ",
            &format!("{} and {}", power_of_two(below), power_of_two(above)),
        );
    }
    page.labelled("  value   ", &with_power(&result.value, 50));

    let exact = PowerRule::Power(Mode::Down).scale(&result.input);
    let theirs = PowerRule::Torchao.scale(&result.input);
    let differs = result.from.is("f32") && !result.input.is_negative() && !same(&exact, &theirs);
    let overflows = if theirs.is_finite() { "" } else { "; 2^128 is infinity in f32" };
    page.notes(differs.then(|| {
        format!(
            "Rounded down, the exact answer is {}, but torchao gives {}. {WHY_TORCHAO}{overflows}.",
            with_power(&exact, 24),
            brief(&theirs)
        )
    }));
    page.notes(["If values are multiplied by this number, rounding it down is safe. If they are \
                 divided by it, as with --scale, round it up (-r up), or they may overflow."]);
}

pub fn scale_for_amax(page: &mut Page, result: &Rounded, fit: &Fit) {
    let like = if fit.like.is_some() { ", like torchao" } else { "" };
    page.title(&format!("The scale for amax {} in {}{like}", result.origin.shown(), fit.spec));
    read_as(page, "  amax        ", result);
    let (max, amax) = (fit.spec.element.max(), &result.input);
    let quotient = |scale: &Value| {
        let scale = scale.ratio().filter(|scale: &Ratio| !scale.is_zero())?;
        Some(rounded(&(&amax.ratio()? / &scale).into(), 8))
    };
    page.labelled(
        "  scale       ",
        &format!("{}: divide values by this, as --scale does", with_power(&result.value, 20)),
    );
    page.labelled(
        "  multiplier  ",
        &format!(
            "{}: or multiply them by this, as torchao does",
            with_power(&result.multiplier(), 20)
        ),
    );
    if let Some(quotient) = quotient(&result.value) {
        let verdict = if fit.clips(amax, &result.value) { "clips to" } else { "is within" };
        page.labelled(
            "  result      ",
            &format!("amax becomes {quotient}, which {verdict} the largest value, {}", brief(&max)),
        );
    }

    let rules = ScaleRule::ALL
        .into_iter()
        .filter_map(|rule| Some((rule, Fit::new(&fit.spec.with_rule(rule)?, fit.like).ok()?)));
    let rows: Vec<Vec<String>> = rules
        .filter_map(|(rule, fit)| {
            let (blocks, scale) = (fit.blocks.as_ref()?, fit.scale(amax));
            let power = scale.log2().map_or_else(|| scale.to_string(), |log2| format!("2^{log2}"));
            let clips = if fit.clips(amax, &scale) { ", clips" } else { "" };
            Some(vec![
                rule.name().into(),
                format!("{:#04x}", blocks.scale_code(amax)),
                power,
                quotient(&scale).unwrap_or_default() + clips,
                scale_reason(blocks),
            ])
        })
        .collect();
    if !rows.is_empty() {
        page.blank();
        page.prose_table(&["rule", "bits", "scale", "amax becomes", "log2 of the scale"], rows);
    }
    let other = Fit::new(&fit.spec, if fit.like.is_some() { None } else { power::torchao() })
        .ok()
        .filter(|_| result.from.is("f32") && !amax.is_zero());
    page.notes(
        other.map(|other| other.scale(amax)).filter(|other| !same(other, &result.value)).map(
            |other| {
                let (exact, theirs) = if fit.like.is_some() {
                    (&other, &result.value)
                } else {
                    (&result.value, &other)
                };
                format!(
                    "The exact scale is {}, but torchao's is {}. It works in f32, where the \
                     quotient and its log2 are both rounded.",
                    with_power(exact, 20),
                    with_power(theirs, 20)
                )
            },
        ),
    );
    page.notes([
        "To keep amax in range, a multiplier is safe rounded down, and a scale rounded up.",
    ]);
}
