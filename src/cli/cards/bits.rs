//! A code's bits under a ruler, and how they are read.

use crate::cli::view::numbers::{brief, shown};
use crate::cli::view::{Page, Paint};
use crate::format::{Class, FloatLayout, Format, Layout, NanCodes, low_bits};
use crate::number::{Dyadic, Kind, print};

/// Wider codes are listed a field at a time.
const WIDEST_ROW: u32 = 68;

fn binary(bits: u128, count: u32) -> String {
    print::text(|out| print::binary(out, bits, count))
}

/// Each field's name, width and colour, from the top bit down.
pub(super) fn fields(format: &Format) -> Vec<(&'static str, u32, Paint)> {
    let fields = match &format.layout {
        Layout::Float(float) => vec![
            ("s", float.signed.into(), Paint::Sign),
            ("exponent", float.exponent_bits, Paint::Exponent),
            ("mantissa", float.stored_mantissa_bits(), Paint::Mantissa),
        ],
        Layout::Integer(integer) => {
            let signed = u32::from(integer.signed);
            vec![("s", signed, Paint::Sign), ("integer", integer.width - signed, Paint::Mantissa)]
        }
    };
    fields.into_iter().filter(|field| field.1 > 0).collect()
}

/// Draws the bit numbers, the fields' names and `digits`, one for each bit. `caption` follows the
/// digits.
pub(super) fn ruler(page: &mut Page, format: &Format, digits: &str, caption: &str) {
    let (mut top, mut rows, mut used) = (format.width(), [const { String::new() }; 3], 0);
    for (name, width, paint) in fields(format) {
        let (high, low) = (top - 1, top - width);
        let digits = &digits[(format.width() - top) as usize..][..width as usize];
        top = low;
        if format.width() > WIDEST_ROW {
            for (i, part) in digits.as_bytes().chunks(56).enumerate() {
                let range = if width == 1 { high.to_string() } else { format!("{high}..{low}") };
                let label = if i == 0 {
                    format!("{:<8} {range}", if width == 1 { "sign" } else { name })
                } else {
                    String::new()
                };
                page.line(format_args!(
                    "  {label:<19}{}",
                    page.paint(paint, String::from_utf8_lossy(part))
                ));
            }
            continue;
        }
        let (high, low) =
            (high.to_string(), if width == 1 { String::new() } else { low.to_string() });
        let ends = high.len() + low.len() + usize::from(width > 1);
        let (column, span) = (ends.max(name.len()).max(width as usize), ends.max(width as usize));
        let numbers = format!("{high}{low:>rest$}", rest = span - high.len());
        for (row, (paint, text)) in
            rows.iter_mut().zip([(Paint::Faint, &*numbers), (paint, name), (paint, digits)])
        {
            *row +=
                &format!("  {}{:spare$}", page.paint(paint, text), "", spare = column - text.len());
        }
        used += 2 + column;
    }
    let beside = used > 0 && used + 4 + caption.chars().count() <= 80;
    if beside {
        rows[2] += &format!("    {caption}");
    }
    rows.iter().filter(|_| used > 0).for_each(|row| page.line(row));
    if !beside && !caption.is_empty() {
        page.blank();
        page.labelled("  ", caption);
    }
}

pub(super) fn digits(format: &Format, code: u128) -> String {
    binary(code, format.width())
}

/// `+1.101b`, without the zeros that end a long mantissa.
fn significand(float: &FloatLayout, x: Dyadic) -> String {
    let fraction = binary(x.significand, float.mantissa_bits);
    let fraction = if fraction.len() > 24 { fraction.trim_end_matches('0') } else { &fraction };
    let fraction =
        if fraction.len() > 24 { format!("{}…", &fraction[..23]) } else { fraction.into() };
    let point = if fraction.is_empty() { "" } else { "." };
    format!(
        "{}{}{point}{fraction}b",
        if x.negative { '-' } else { '+' },
        x.significand >> float.mantissa_bits
    )
}

/// How the bits are read, in a few words.
pub fn meaning(format: &Format, code: u128) -> String {
    let x = format.stored(code);
    match (&format.layout, format.class(code)) {
        (Layout::Integer(integer), _) if integer.odd_valued => {
            format!("2 × {code} - {}", low_bits(integer.width))
        }
        (Layout::Integer(integer), _) if x.negative => {
            format!("{code} - {}, two's complement", 1u128 << integer.width)
        }
        (Layout::Integer(_), _) => "plain binary".into(),
        (Layout::Float(float), Class::Nan) => match float.nan {
            _ if float.is_invalid(code) => "invalid: integer bit clear",
            NanCodes::NegativeZero => "NaN takes the place of -0",
            NanCodes::Top => "all ones is NaN",
            _ if x.kind == Kind::SignallingNan => "top exponent: signalling NaN",
            _ => "top exponent: quiet NaN",
        }
        .into(),
        (Layout::Float(float), Class::Infinite) if float.nan == NanCodes::Ieee => {
            "top exponent, mantissa 0".into()
        }
        (_, Class::Infinite) => "the code past the largest".into(),
        (_, Class::Zero) => {
            if x.negative { "only the sign bit is set" } else { "no bit is set" }.into()
        }
        (Layout::Float(float), _) => {
            format!("{} × 2^{}", significand(float, x), x.exponent + float.mantissa_bits as i32)
        }
    }
}

/// How the bits give the value, step by step.
pub(super) fn derivation(format: &Format, code: u128) -> Option<String> {
    let (x, mut steps) = (format.stored(code), Vec::new());
    match (&format.layout, format.class(code)) {
        (Layout::Float(float), Class::Normal | Class::Subnormal) => {
            let exponent = x.exponent + float.mantissa_bits as i32;
            let decimal = shown(&x.times_power_of_two(-exponent).into(), 14);
            let (field, bias) = (exponent + float.bias, float.bias);
            let bias = if bias < 0 { format!("+ {}", -bias) } else { format!("- {bias}") };
            steps.push(format!(
                "{} × 2^({field} {bias}) = {decimal} × 2^{exponent}",
                significand(float, x)
            ));
        }
        (Layout::Integer(integer), _) if integer.odd_valued || x.negative => {
            steps.push(meaning(format, code))
        }
        _ => {}
    }
    if format.has_parameters() && x.kind == Kind::Finite {
        let scale = brief(&format.scaled(Dyadic::integer(1)));
        let stored = brief(&x.into());
        steps.push(match format.zero_point {
            0 => format!("scale {scale} × stored {stored}"),
            zero_point => format!("scale {scale} × (stored {stored} - zero point {zero_point})"),
        });
    }
    (!steps.is_empty()).then(|| steps.join("; "))
}
