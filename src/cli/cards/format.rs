//! The card of a format: its layout, its limits, its special cases and its other names.

use super::bits;
use super::block::scale_reason;
use crate::cli::conversion::bits as hex;
use crate::cli::view::Page;
use crate::cli::view::numbers::{rounded, shown, with_power};
use crate::convert::profile::LIBRARIES;
use crate::convert::{Plan, Rounding};
use crate::format::{FloatLayout, Format, Layout, NanCodes, Spec, names};
use crate::number::{Kind, Value};
use crate::scale::Target;
use crate::text::{count, list};

fn float_rows(format: &Format, float: &FloatLayout) -> Vec<(&'static str, String)> {
    let sign = if float.signed { "±" } else { "" };
    let with_code = |value: Value| {
        format!(
            "{} ({})",
            with_power(&value, 30),
            hex(format, Plan::nearest(format.clone()).convert(&value, 0).code)
        )
    };
    let codes = |code: &dyn Fn(bool) -> Option<u128>| {
        let mut codes: Vec<String> =
            [false, true].into_iter().filter_map(code).map(|code| hex(format, code)).collect();
        codes.dedup();
        list(codes)
    };
    let overflow = Plan::nearest(format.clone()).convert(&Value::special(Kind::Infinite, false), 0);
    let digits = rounded(&(f64::from(float.precision()) * std::f64::consts::LOG10_2).into(), 3);
    let mut rows = vec![("normal", format!("{sign}1.mantissa × 2^(exponent - {})", float.bias))];
    rows.extend(format.min_subnormal().map(|_| {
        (
            "subnormal",
            format!("{sign}0.mantissa × 2^{}, where the exponent is 0", float.min_exponent()),
        )
    }));
    rows.push(("max", with_code(format.max())));
    rows.extend(format.min_normal().map(|value| ("min_normal", with_code(value))));
    rows.extend(format.min_subnormal().map(|value| ("min_subnormal", with_code(value))));
    rows.extend([
        ("eps", format!("{}, the gap above 1", with_power(&format.eps(), 30))),
        (
            "precision",
            format!("{}, or {digits} decimal digits", count(float.precision().into(), "bit")),
        ),
        (
            "zero",
            match (float.has_zero, float.has_negative_zero()) {
                (false, _) => "none".into(),
                (_, true) => "0 and -0".into(),
                _ => "0 only; there is no -0".into(),
            },
        ),
        (
            "infinity",
            if float.has_infinity {
                codes(&|negative| float.infinity(negative))
            } else {
                "none".into()
            },
        ),
        (
            "NaN",
            match float.nan {
                NanCodes::Ieee => "an exponent of all ones, with any mantissa but 0".into(),
                NanCodes::None => "none".into(),
                _ => codes(&|negative| float.quiet_nan(negative)),
            },
        ),
        (
            "overflow",
            match format.decode(overflow.code) {
                value if value.is_finite() => format!("always saturates to {}", shown(&value, 30)),
                value => format!(
                    "gives {}, unless --saturate",
                    if value.is_nan() { "NaN" } else { "infinity" }
                ),
            },
        ),
    ]);
    rows
}

pub fn format(page: &mut Page, spec: &Spec) {
    let format = &spec.element;
    let kind = match format.layout {
        Layout::Float(float) if float.signed => "float",
        Layout::Float(_) => "unsigned float",
        Layout::Integer(integer) if integer.odd_valued => "odd-valued integer",
        Layout::Integer(integer) if integer.signed => "two's complement integer",
        Layout::Integer(_) => "unsigned integer",
    };
    let mut rows = Vec::new();
    match Target::new(spec, &Rounding::default()).ok().as_ref().and_then(Target::blocks) {
        Some(blocks) => {
            let len = blocks.block.len();
            page.title(&format!(
                "{spec}: blocks of {len} × {format} with one {} scale",
                blocks.scale_format.name
            ));
            rows.push((
                "size",
                format!(
                    "{} bytes a block, {} bits an element",
                    spec.bytes(1),
                    spec.bytes(1) as f64 * 8.0 / len as f64
                ),
            ));
            rows.push((
                "scale",
                format!(
                    "{}; each value is an element, below, times that",
                    if blocks.is_mx() {
                        format!("2^({})", scale_reason(blocks))
                    } else {
                        scale_reason(blocks)
                    }
                ),
            ));
        }
        None => page.title(&format!("{spec}: {}-bit {kind}", format.width())),
    }
    let letters: String = bits::fields(format)
        .iter()
        .map(|(name, width, _)| name[..1].repeat(*width as usize))
        .collect();
    bits::ruler(page, format, &letters, "");
    page.blank();

    let ends = |code| format!("{} ({})", shown(&format.decode(code), 40), hex(format, code));
    match format.float() {
        Some(float) => rows.extend(float_rows(format, float)),
        None => rows.extend([
            ("min", ends(format.min_code())),
            ("max", ends(format.max_code())),
            ("step", shown(&format.eps(), 40)),
            ("overflow", "clamps to the range".into()),
        ]),
    }
    if format.width() <= 4 {
        let ascending =
            std::iter::successors(Some(format.min_code()), |&code| format.neighbour(code, true));
        rows.push((
            "values",
            ascending
                .map(|code| shown(&format.decode(code), 12))
                .map(|text| if text == "-0" { "0".into() } else { text })
                .collect::<Vec<_>>()
                .join(", "),
        ));
    }
    let libraries: Vec<&str> = LIBRARIES
        .iter()
        .filter(|library| library.rule(spec).is_ok())
        .map(|library| library.name)
        .collect();
    rows.extend([
        ("other names", names::aliases(spec.name()).join(", ")),
        ("--like", libraries.join(", ")),
    ]);
    page.prose_table(
        &[],
        rows.into_iter()
            .filter(|row| !row.1.is_empty())
            .map(|(label, text)| vec![label.into(), text]),
    );
    let name_trap = "Here e4m3 means e4m3fn, as in CUDA and safetensors. float8_e4m3 in ml_dtypes \
                     is e4m3ieee, which has infinities and ends at 240.";
    page.notes(["e4m3fn", "e4m3ieee"].contains(&spec.name()).then_some(name_trap));
}
