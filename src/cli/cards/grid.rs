//! Every code of a small format in one picture.

use crate::cli::view::numbers::rounded;
use crate::cli::view::{Page, Paint};
use crate::format::{Class, Format};
use crate::number::print;

const CELL: usize = 9;
/// The most columns that fit a line.
const COLUMN_BITS: u32 = 3;

/// The value, exact if it fits a cell and otherwise marked as rounded.
fn cell(format: &Format, code: u128) -> String {
    let value = format
        .decode(code)
        .abs()
        .with_sign(format.decode(code).is_negative() && format.float().is_none());
    let candidates = [value.to_string()]
        .into_iter()
        .chain((1..=4).rev().map(|digits| format!("~{}", rounded(&value, digits))));
    let power = value
        .ratio()
        .and_then(|exact| exact.exact_log2())
        .filter(|_| value.to_string().len() >= CELL && !value.is_negative());
    power
        .map(|log2| format!("2^{log2}"))
        .or_else(|| candidates.into_iter().find(|text| text.len() < CELL))
        .unwrap_or_else(|| "…".into())
}

/// `format` has at most 8 bits. A signed float's negative half mirrors the positive one, so it is
/// left out.
pub fn grid(page: &mut Page, format: &Format) {
    let float = format.float();
    let bits = format.width() - u32::from(float.is_some_and(|float| float.signed));
    let natural =
        float.map(|float| float.mantissa_bits).filter(|bits| (1..=COLUMN_BITS).contains(bits));
    let column_bits = natural.unwrap_or(COLUMN_BITS.min(bits));
    let (row_bits, binary) =
        (bits - column_bits, |bits, count| print::text(|out| print::binary(out, bits, count)));
    let axes = if natural.is_some() {
        "exponent down, mantissa across"
    } else {
        "high bits down, low bits across"
    };
    page.title(&format!("{format}: {axes}"));

    let label = row_bits as usize;
    let heading: String = (0..1 << column_bits)
        .map(|column| format!("{:>CELL$}", binary(column, column_bits)))
        .collect();
    page.line(format_args!("  {:label$} {}", "", page.paint(Paint::Mantissa, heading)));
    for row in 0..1u128 << row_bits {
        let cells = (0..1 << column_bits).map(|column| {
            let code = row << column_bits | column;
            let paint = match format.class(code) {
                Class::Zero => Paint::Faint,
                Class::Subnormal => Paint::Warning,
                Class::Infinite | Class::Nan => Paint::Sign,
                Class::Normal | Class::Integer => Paint::None,
            };
            page.paint(paint, format!("{:>CELL$}", cell(format, code)))
        });
        let cells: String = cells.collect();
        page.line(format_args!("  {} {cells}", page.paint(Paint::Exponent, binary(row, row_bits))));
    }
    let Some(float) = float else { return };
    let sentences = [
        natural.map(|_| "Along a row the step is constant, and it doubles from row to row."),
        format.min_subnormal().map(
            |_| "Exponent 0 holds zero and the subnormals, which share the step of exponent 1.",
        ),
        float.signed.then_some(if float.has_negative_zero() {
            "The sign bit negates each value."
        } else {
            "The sign bit negates each value, but turns 0 into NaN."
        }),
        (0..1 << bits)
            .any(|code| cell(format, code).starts_with('~'))
            .then_some("~ marks a value that is rounded to fit."),
    ];
    page.notes([sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")]);
}
