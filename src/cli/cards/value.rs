//! The card of one code: its bits, its value between its neighbours, and the error.

use super::{bits, format_and_rounding, notes};
use crate::cli::conversion::{Conversion, bits as hex};
use crate::cli::view::numbers::{cut, rounded, signed, with_power};
use crate::cli::view::{Page, Paint};
use crate::convert::{Deviation, Flags};
use crate::format::Format;
use crate::number::{Ratio, Value};

const GAUGE: usize = 17;
/// An exact value is spelled out up to this many characters, which any f64's fit.
const MOST_DIGITS: usize = 780;

pub fn conversion(page: &mut Page, result: &Conversion) {
    let how = if result.input.is_some() {
        format_and_rounding(&result.subject)
    } else {
        result.subject.name()
    };
    let source = if result.origin.text.is_empty() {
        hex(result.format(), result.code)
    } else {
        result.origin.shown()
    };
    page.title(&format!("{source} as {how}"));
    code(page, result);
    page.blank();
    neighbours(page, result);
    if let Some(input) = result.input {
        page.blank();
        page.labelled(
            "  error  ",
            &error(&result.value(), input, result.effective_format().as_deref(), result.flags),
        );
    }
    page.notes(notes::about(result));
}

/// The ruler, and how the bits are read.
pub(super) fn code(page: &mut Page, result: &Conversion) {
    let format = result.format();
    bits::ruler(
        page,
        format,
        &bits::digits(format, result.code),
        &format!("{}  {}", hex(format, result.code), result.class().name()),
    );
    let mut steps: Vec<String> = bits::derivation(format, result.code).into_iter().collect();
    if let Some(blocks) = result.subject.blocks {
        steps.push(format!(
            "times the block's scale {:#04x}, {}",
            result.block.0,
            with_power(&blocks.scale_value(result.block.0), 24)
        ));
    }
    if !steps.is_empty() {
        page.blank();
        page.labelled("  = ", &steps.join("; "));
    }
}

/// `+9.77e-5 = 0.098 % = 0.2 ulp, inexact`.
pub(super) fn error(value: &Value, input: &Value, format: Option<&Format>, flags: Flags) -> String {
    let deviation = |kind: Deviation| {
        kind.exact(value, input, format?).filter(|size| size.near_ratio().is_some())
    };
    let sizes = match deviation(Deviation::Absolute) {
        Some(absolute) if absolute.is_zero() => "none".into(),
        Some(absolute) => {
            let percent = deviation(Deviation::Relative)
                .and_then(|x| x.ratio())
                .map(|x| (&x.abs() * &Ratio::integer(100)).into());
            let percent = percent.map(|percent| format!(" = {} %", rounded(&percent, 2)));
            let ulps = deviation(Deviation::Ulps)
                .filter(|_| !input.is_zero())
                .map(|ulps| format!(" = {} ulp", rounded(&ulps.abs(), 2)));
            signed(&absolute, 3) + &percent.unwrap_or_default() + &ulps.unwrap_or_default()
        }
        None if value.is_finite() && input.is_finite() => "not computed".into(),
        None if flags == Flags::NONE => "none".into(),
        None => "no finite size".into(),
    };
    format!("{sizes}, {flags}")
}

/// The input's place between two neighbours.
fn gauge(input: &Value, below: &Value, above: &Value) -> Option<String> {
    let (input, below, above) = (input.near_ratio()?, below.ratio()?, above.ratio()?);
    let span = Some(&above - &below).filter(|span| !span.is_zero())?;
    let share =
        Some((&(&input - &below) / &span).to_f64()).filter(|share| (0.0..=1.0).contains(share))?;
    let at = (share * (GAUGE - 1) as f64).round() as usize;
    Some(format!("├{}●{}┤", "─".repeat(at), "─".repeat(GAUGE - 1 - at)))
}

fn neighbours(page: &mut Page, result: &Conversion) {
    let (format, value) = (result.format(), result.value());
    let row = |label, code: u128| (label, hex(format, code), result.value_of(code));
    let neighbour = |label, up| {
        format.neighbour(result.code, up).filter(|_| !value.is_nan()).map(|code| row(label, code))
    };
    let mut rows: Vec<(&str, String, Value)> =
        [neighbour("prev", false), Some(row("value", result.code)), neighbour("next", true)]
            .into_iter()
            .flatten()
            .collect();
    if let Some(input) = result.input.filter(|input| {
        input.is_finite() && value.is_nan() && result.flags.intersects(Flags::OVERFLOW)
    }) {
        let (label, code) = if input.is_negative() {
            ("min", format.min_code())
        } else {
            ("max", format.max_code())
        };
        rows.insert(0, row(label, code));
    }
    let mut picture = None;
    if let Some(input) = result.input.filter(|input| {
        input.is_finite() && input.compare(&value).is_none_or(|order| order.is_ne())
    }) {
        let at = rows
            .iter()
            .position(|row| {
                row.0 != "min" && input.compare(&row.2).is_none_or(|order| order.is_lt())
            })
            .unwrap_or(rows.len());
        let around = rows.get(at.wrapping_sub(1)).zip(rows.get(at));
        picture = around.and_then(|(below, above)| {
            Some(format!("{} {} {}", below.0, gauge(input, &below.2, &above.2)?, above.0))
        });
        rows.insert(at, ("", "input".into(), input.clone()));
    }

    // The codes of the widest formats would leave no room for digits that differ.
    let code_width =
        if format.width() > 64 { 0 } else { rows.iter().map(|row| row.1.len()).max().unwrap_or(0) };
    let room = 80 - 11 - code_width;
    let text = |value: &Value| {
        if value.is_finite() && value.near_ratio().is_none() {
            result.origin.shown()
        } else {
            value.to_string()
        }
    };
    let longest = rows.iter().map(|row| text(&row.2).len()).max().unwrap_or(0);
    for (label, code, value) in &rows {
        let is_input = label.is_empty();
        let (label, code) = if code_width > 0 {
            (*label, &**code)
        } else {
            (if is_input { "input" } else { *label }, "")
        };
        let (digits, gap) = (cut(&text(value), room), if code_width > 0 { "  " } else { "" });
        let line = format!("  {label:<5}  {code:<code_width$}{gap}{digits}");
        match picture.as_ref().filter(|_| is_input) {
            Some(picture) => {
                let column = (11 + code_width + longest + 3).min(80 - picture.chars().count());
                let fits = line.chars().count() + 2 <= column;
                (!fits).then(|| page.line(&line));
                page.line(format_args!(
                    "{:<column$}{}",
                    if fits { &line } else { "" },
                    page.paint(Paint::Warning, picture)
                ));
            }
            None => page.line(
                page.paint(if label == "value" { Paint::Heading } else { Paint::None }, line),
            ),
        }
    }
    if text(&value).len() > room {
        page.blank();
        page.labelled("  exact  ", &cut(&text(&value), MOST_DIGITS));
    }
}
