//! The built-in formats, their other names, and the grammars that name the rest.

use std::sync::LazyLock;

use super::NanCodes::{NegativeZero, None as NoNan, Top};
use super::block::BLOCKS;
use super::{FloatLayout, Format, FormatError, IntegerLayout, Layout};

const fn ieee(exponent_bits: u32, mantissa_bits: u32) -> FloatLayout {
    FloatLayout::ieee(exponent_bits, mantissa_bits)
}

/// The canonical name, the layout and the other names, widest first.
#[rustfmt::skip]
const FLOATS: [(&str, FloatLayout, &str); 20] = [
    ("f128", ieee(15, 112), "binary128 quad fp128"),
    ("f80", FloatLayout { explicit_one: true, ..ieee(15, 63) }, "x87 x86_fp80"),
    ("f64", ieee(11, 52), "float64 fp64 binary64 double"),
    ("f32", ieee(8, 23), "float32 fp32 binary32 float single"),
    ("tf32", ieee(8, 10), "tfloat32 tfloat32_t"),
    ("bf16", ieee(8, 7), "bfloat16 bfloat16_t"),
    ("f16", ieee(5, 10), "float16 fp16 binary16 half half_t"),
    ("e5m2", ieee(5, 2), "float8_e5m2 float_e5m2_t bf8 F8_E5M2 f8E5M2"),
    ("e4m3fn", FloatLayout::finite(4, 3, Top), "e4m3 float8_e4m3fn float_e4m3_t F8_E4M3 f8E4M3FN"),
    ("e4m3ieee", ieee(4, 3), "float8_e4m3 f8E4M3"),
    ("e3m4", ieee(3, 4), "float8_e3m4 f8E3M4"),
    ("e4m3fnuz", FloatLayout::finite(4, 3, NegativeZero), "float8_e4m3fnuz f143 float8_143 F8_E4M3FNUZ f8E4M3FNUZ"),
    ("e5m2fnuz", FloatLayout::finite(5, 2, NegativeZero), "float8_e5m2fnuz f152 float8_152 F8_E5M2FNUZ f8E5M2FNUZ"),
    ("e4m3b11fnuz", FloatLayout { bias: 11, ..FloatLayout::finite(4, 3, NegativeZero) }, "float8_e4m3b11fnuz f8E4M3B11FNUZ"),
    ("e8m0", FloatLayout { has_zero: false, ..FloatLayout::unsigned(8, 0) }, "ue8m0 e8m0fnu float8_e8m0fnu float_ue8m0_t F8_E8M0 f8E8M0FNU"),
    ("ue5m3", FloatLayout::unsigned(5, 3), "float8_e5m3fnu f8E5M3FNU"),
    ("ue4m3", FloatLayout::unsigned(4, 3), "float_ue4m3_t"),
    ("e3m2", FloatLayout::finite(3, 2, NoNan), "e3m2fn float6_e3m2fn float_e3m2_t F6_E3M2 f6E3M2FN"),
    ("e2m3", FloatLayout::finite(2, 3, NoNan), "e2m3fn float6_e2m3fn float_e2m3_t F6_E2M3 f6E2M3FN"),
    ("e2m1", FloatLayout::finite(2, 1, NoNan), "e2m1fn float4_e2m1fn fp4 float_e2m1_t F4 f4E2M1FN"),
];

const INTEGERS: &str = "int64 uint64 int32 uint32 int16 uint16 int8 uint8 int4 uint4 intb4 int2 uint2 intb2 int1 uint1 intb1";

/// MegEngine's names. Those that start with "Quantized" need a scale.
const MEGENGINE: [(&str, &str); 7] = [
    ("QuantizedS4", "int4"),
    ("QuantizedS8", "int8"),
    ("QuantizedS16", "int16"),
    ("QuantizedS32", "int32"),
    ("Quantized4Asymm", "uint4"),
    ("Quantized8Asymm", "uint8"),
    ("UintB4", "uint4"),
];

const FAMILIES: [(&str, &[&str]); 2] =
    [("fp8", &["e4m3fn", "e5m2", "e4m3fnuz", "e5m2fnuz"]), ("fp6", &["e2m3", "e3m2"])];

const PREFIXES: [&str; 6] = ["torch.", "np.", "jnp.", "numpy.", "jax.numpy.", "ml_dtypes."];

/// What `encode` and `arith` compare when no format is named.
pub const COMMON: &str = "f64,f32,tf32,bf16,f16,e5m2,e4m3fn,e2m1";

/// The built-in scalar formats: floats, then integers, each widest first.
pub fn built_in() -> &'static [Format] {
    static FORMATS: LazyLock<Vec<Format>> =
        LazyLock::new(|| scalar_names().map(Format::named).collect());
    &FORMATS
}

fn scalar_names() -> impl Iterator<Item = &'static str> {
    FLOATS.iter().map(|float| float.0).chain(INTEGERS.split(' '))
}

/// Every canonical name of a built-in format, block format or family.
pub fn canonical() -> impl Iterator<Item = &'static str> {
    scalar_names()
        .chain(BLOCKS.map(|block| block.0))
        .chain(["mxfp8", "e4m3"])
        .chain(FAMILIES.map(|family| family.0))
}

/// Every name that is not made by a grammar.
pub fn all() -> impl Iterator<Item = &'static str> {
    canonical()
        .chain(FLOATS.iter().flat_map(|float| float.2.split(' ')))
        .chain(MEGENGINE.map(|pair| pair.0))
}

/// The other names of the format called `name`.
pub fn aliases(name: &str) -> Vec<String> {
    let listed = FLOATS.iter().filter(|float| float.0 == name).flat_map(|float| float.2.split(' '));
    let megengine = MEGENGINE.iter().filter(|pair| pair.1 == name).map(|pair| pair.0);
    let short = [("int", "i"), ("uint", "u")].into_iter().filter_map(|(long, short)| {
        name.strip_prefix(long)?.parse::<u32>().ok().map(|width| format!("{short}{width}"))
    });
    let block = (name == "mxfp8_e4m3").then_some("mxfp8");
    short.chain(listed.chain(megengine).chain(block).map(String::from)).collect()
}

/// `name` in lower case, without a library's prefix.
pub fn normalize(name: &str) -> String {
    let name = name.trim().to_ascii_lowercase();
    PREFIXES.iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(&name).to_owned()
}

/// The members of the family with this normalised name.
pub fn family(name: &str) -> Option<&'static [&'static str]> {
    FAMILIES.iter().find(|family| family.0 == name).map(|family| family.1)
}

/// The scalar format with this normalised name. An error if a grammar matches but its numbers are
/// out of range.
pub fn scalar(name: &str) -> Result<Option<Format>, FormatError> {
    let is_name = |known: &str| known.eq_ignore_ascii_case(name);
    let float = FLOATS
        .iter()
        .find(|float| float.0 == name)
        .or_else(|| FLOATS.iter().find(|float| float.2.split(' ').any(is_name)));
    if let Some(&(name, layout, _)) = float {
        return Ok(Some(Format::new(name, Layout::Float(layout))));
    }
    let name = MEGENGINE.iter().find(|pair| is_name(pair.0)).map_or(name, |pair| pair.1);
    let format = integer(name).or_else(|| custom(name)).or_else(|| p3109(name));
    format.transpose().map_err(|rule| FormatError(format!("there is no format {name}: {rule}")))
}

/// The built-in format with this layout, if there is one.
pub(super) fn with_layout(layout: FloatLayout) -> Option<Format> {
    FLOATS
        .iter()
        .find(|float| float.1 == layout)
        .map(|float| Format::new(float.0, Layout::Float(layout)))
}

/// The number after `prefix`, and the rest. A leading zero is refused, or `e04m3` would pass by the
/// built-in names and mean another format than `e4m3`.
fn number_after<'a>(text: &'a str, prefix: &str) -> Option<(u32, &'a str)> {
    let text = text.strip_prefix(prefix)?;
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let number = digits.parse::<u16>().ok()?;
    (digits == "0" || !digits.starts_with('0')).then_some((number.into(), rest))
}

type Grammar = Option<Result<Format, &'static str>>;

fn integer(name: &str) -> Grammar {
    let kinds = [
        ("int", "int"),
        ("i", "int"),
        ("si", "int"),
        ("uint", "uint"),
        ("u", "uint"),
        ("ui", "uint"),
        ("intb", "intb"),
    ];
    let (width, kind) =
        kinds.iter().find_map(|&(prefix, kind)| match number_after(name, prefix)? {
            (width, "" | "_t") => Some((width, kind)),
            _ => None,
        })?;
    let layout = IntegerLayout { width, signed: kind == "int", odd_valued: kind == "intb" };
    Some(match width {
        _ if layout.odd_valued && ![1, 2, 4].contains(&width) => {
            Err("the odd-valued types are intb1, intb2 and intb4")
        }
        1..=64 => Ok(Format::new(format!("{kind}{width}"), Layout::Integer(layout))),
        _ => Err("an integer has 1 to 64 bits"),
    })
}

fn custom(name: &str) -> Grammar {
    let (exponent_bits, rest) = number_after(name, "e")?;
    let (mantissa_bits, suffix) = number_after(rest, "m")?;
    if !(2..=15).contains(&exponent_bits) || exponent_bits + mantissa_bits > 127 {
        return Some(Err("eXmY has 2 to 15 exponent bits, and up to 128 bits in all"));
    }
    let layout = match suffix {
        "" | "ieee" => ieee(exponent_bits, mantissa_bits),
        "fn" => FloatLayout::finite(exponent_bits, mantissa_bits, Top),
        "fnuz" => FloatLayout::finite(exponent_bits, mantissa_bits, NegativeZero),
        "finite" => FloatLayout::finite(exponent_bits, mantissa_bits, NoNan),
        _ => return None,
    };
    let stem = format!("e{exponent_bits}m{mantissa_bits}");
    // The suffix `ieee` stays only where the bare name means another format.
    let suffix = if suffix == "ieee" && !all().any(|known| known == stem) { "" } else { suffix };
    Some(Ok(
        with_layout(layout).unwrap_or_else(|| Format::new(stem + suffix, Layout::Float(layout)))
    ))
}

fn p3109(name: &str) -> Grammar {
    let (width, rest) = number_after(name, "binary")?;
    let (precision, suffix) = number_after(rest, "p")?;
    let &[sign @ (b's' | b'u'), domain @ (b'e' | b'f')] = suffix.as_bytes() else {
        return Some(Err(
            "a P3109 name ends in s or u (signed, unsigned) and e or f (with infinity, finite)",
        ));
    };
    let signed = sign == b's';
    let exponent_bits = (width + u32::from(!signed)).saturating_sub(precision);
    if !(3..=64).contains(&width) || precision == 0 || !(1..=15).contains(&exponent_bits) {
        return Some(Err(
            "binaryKpP has K from 3 to 64, and a P of at least 1 that leaves 1 to 15 exponent bits",
        ));
    }
    let nan = if signed { NegativeZero } else { Top };
    let layout = FloatLayout::new(
        signed,
        exponent_bits,
        precision - 1,
        1 << (exponent_bits - 1),
        nan,
        domain == b'e',
    );
    Some(Ok(Format::new(format!("binary{width}p{precision}{suffix}"), Layout::Float(layout))))
}
