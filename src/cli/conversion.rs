//! The record of one code, and of the value that it was rounded from if there is one.

use std::borrow::Cow;
use std::io::Write;

use super::cards;
use super::view::{Field, MemoKey, Page, Record};
use crate::convert::{Deviation, Flags, Plan, Rounding, write_shortest};
use crate::format::{Class, Format, Scale};
use crate::number::{Dyadic, Value, print};
use crate::scale::{BlockPlan, Target};
use crate::text::printable;

/// The fields of a code, with those of a rounding if it was `rounded`.
pub fn fields(rounded: bool, blocks: bool) -> Vec<Field> {
    use Field::*;
    let mut fields = vec![Input, Line, Format];
    fields.extend(rounded.then_some(Round));
    fields.extend([
        Like,
        Bits,
        Hex,
        Binary,
        Sign,
        BiasedExponent,
        Mantissa,
        Exponent,
        Stored,
        Value,
        Short,
        Hexfloat,
        Class,
    ]);
    fields.extend(rounded.then_some(Flags));
    fields.extend([Prev, Next, PrevBits, NextBits, Ulp]);
    fields.extend([Error, RelError, UlpError].iter().filter(|_| rounded));
    fields.extend([Block, Scale, ScaleBits].iter().filter(|_| blocks));
    fields
}

/// The format that a code is in.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub plan: &'a Plan,
    pub blocks: Option<&'a BlockPlan>,
    /// Its place among the command's formats, if it has a fixed one.
    pub id: Option<usize>,
}

impl<'a> Subject<'a> {
    #[inline(always)]
    pub fn of(target: &'a Target, id: usize) -> Subject<'a> {
        Subject { plan: target.plan(), blocks: target.blocks(), id: Some(id) }
    }

    pub fn rounding(&self) -> &'a Rounding {
        self.blocks.map_or(&self.plan.rounding, |blocks| &blocks.rounding)
    }

    pub fn name(&self) -> String {
        self.blocks.map_or_else(|| self.plan.format.to_string(), |blocks| blocks.spec.to_string())
    }

    /// Writes `format`, `round` or `like`.
    pub fn write(&self, field: Field, out: &mut Vec<u8>) {
        match (field, self.rounding().like) {
            (Field::Format, _) if self.blocks.is_none() && !self.plan.format.has_parameters() => {
                out.extend_from_slice(self.plan.format.name.as_bytes())
            }
            (Field::Format, _) => out.extend_from_slice(self.name().as_bytes()),
            (Field::Round, _) => out.extend_from_slice(self.plan.rule.mode.name().as_bytes()),
            (Field::Like, Some(library)) => write_shown(out, library),
            _ => {}
        }
    }
}

/// Where a result came from.
#[derive(Clone, Copy, Default)]
pub struct Origin<'a> {
    pub text: &'a [u8],
    /// Zero if there is none.
    pub line: u64,
}

impl Origin<'_> {
    /// Writes `input` or `line`.
    #[inline]
    pub fn write(&self, field: Field, out: &mut Vec<u8>) {
        match field {
            Field::Input => out.extend_from_slice(self.text),
            Field::Line if self.line > 0 => print::integer(out, self.line),
            _ => {}
        }
    }

    /// The text as a title shows it.
    pub fn shown(&self) -> String {
        super::view::numbers::cut_middle(&printable(&String::from_utf8_lossy(self.text)), 44)
    }
}

#[derive(Clone, Copy)]
pub struct Conversion<'a> {
    pub subject: Subject<'a>,
    pub origin: Origin<'a>,
    pub code: u128,
    /// The code of the block's scale, and the block's number.
    pub block: (u8, u64),
    /// The value that was rounded.
    pub input: Option<&'a Value>,
    pub flags: Flags,
}

pub fn write_shown(out: &mut Vec<u8>, value: impl std::fmt::Display) {
    write!(out, "{value}").expect("a vector takes any text");
}

#[inline(always)]
pub fn write_bits(out: &mut Vec<u8>, code: u128, digits: u32) {
    out.extend_from_slice(b"0x");
    print::hex(out, code, digits);
}

/// `code` as the field `bits` has it.
pub fn bits(format: &Format, code: u128) -> String {
    print::text(|out| write_bits(out, code, format.hex_digits()))
}

#[inline]
pub fn write_flags(out: &mut Vec<u8>, flags: Flags) {
    static TEXTS: std::sync::LazyLock<[String; 32]> =
        std::sync::LazyLock::new(|| std::array::from_fn(|bits| Flags(bits as u8).to_string()));
    out.extend_from_slice(TEXTS[usize::from(flags.among(Flags::IEEE).0)].as_bytes());
}

impl<'a> Conversion<'a> {
    /// A code that was not rounded from anything.
    #[inline(always)]
    pub fn of_code(subject: Subject<'a>, origin: Origin<'a>, code: u128) -> Conversion<'a> {
        Conversion { subject, origin, code, block: (0, 0), input: None, flags: Flags::NONE }
    }

    #[inline(always)]
    pub fn format(&self) -> &'a Format {
        &self.subject.plan.format
    }

    /// The value of any code, in this block if there is one.
    #[inline]
    pub fn value_of(&self, code: u128) -> Value {
        self.subject.blocks.map_or_else(
            || self.subject.plan.decode(code),
            |blocks| blocks.decode(self.block.0, code),
        )
    }

    pub fn value(&self) -> Value {
        self.value_of(self.code)
    }

    /// The format with the block's scale as its own. `None` if that scale is no positive number.
    pub fn effective_format(&self) -> Option<Cow<'a, Format>> {
        let Some(blocks) = self.subject.blocks else { return Some(Cow::Borrowed(self.format())) };
        let own = self.format().scaled(Dyadic::integer(1));
        let scale = blocks
            .scaled(self.block.0, &own)
            .ratio()
            .filter(|scale| !scale.negative && !scale.is_zero())?;
        Some(Cow::Owned(self.format().with_scale(Some(Scale::exactly(scale)))))
    }

    pub fn class(&self) -> Class {
        if self.subject.blocks.is_some() && self.value().is_nan() {
            Class::Nan
        } else {
            self.format().class(self.code)
        }
    }

    #[inline(never)]
    fn write_detail(&self, field: Field, out: &mut Vec<u8>) -> Option<()> {
        let (format, code) = (self.format(), self.code);
        let stored = || format.float().map(|float| float.fields(code));
        let neighbour = |up| format.neighbour(code, up).filter(|_| self.class() != Class::Nan);
        let mut deviation = |kind: Deviation| {
            kind.write(out, &self.value(), self.input?, &*self.effective_format()?);
            Some(())
        };
        match field {
            Field::Error => deviation(Deviation::Absolute)?,
            Field::RelError => deviation(Deviation::Relative)?,
            Field::UlpError => deviation(Deviation::Ulps)?,
            Field::Binary => write_binary(out, format, code),
            Field::Sign => print::integer(out, stored().map(|fields| u8::from(fields.negative))?),
            Field::BiasedExponent => print::integer(out, stored()?.exponent),
            Field::Mantissa => print::integer(out, stored()?.mantissa),
            Field::Exponent => {
                let own = Some(format.stored(code)).filter(|&own| Value::from(own).is_finite())?;
                print::integer(out, own.exponent + format.float()?.mantissa_bits as i32);
            }
            Field::Stored => print::exact(out, &format.stored(code).into()),
            Field::Value => print::exact(out, &self.value()),
            Field::Short if self.subject.blocks.is_none() => {
                write_shortest(out, self.subject.plan.without_options(), code)
            }
            Field::Short => match self.effective_format() {
                Some(format) => write_shortest(out, &Plan::nearest(format.into_owned()), code),
                None => print::exact(out, &self.value()),
            },
            Field::Hexfloat => {
                let value = self.value();
                print::hexfloat(
                    out,
                    value.dyadic().or_else(|| value.ratio()?.reduced().to_dyadic())?,
                );
            }
            Field::Class => out.extend_from_slice(self.class().name().as_bytes()),
            Field::Prev | Field::Next => {
                print::exact(out, &self.value_of(neighbour(field == Field::Next)?))
            }
            Field::PrevBits | Field::NextBits => {
                write_bits(out, neighbour(field == Field::NextBits)?, format.hex_digits())
            }
            Field::Ulp => print::exact(
                out,
                &self.effective_format()?.spacing_at(&Some(self.value()).filter(Value::is_finite)?),
            ),
            Field::Block => print::integer(out, self.subject.blocks.map(|_| self.block.1)?),
            Field::Scale => print::exact(out, &self.subject.blocks?.scale_value(self.block.0)),
            Field::ScaleBits => {
                write_bits(out, self.subject.blocks.map(|_| self.block.0)?.into(), 2)
            }
            Field::Meaning => out.extend_from_slice(cards::meaning(format, code).as_bytes()),
            Field::Input | Field::Line => self.origin.write(field, out),
            _ => self.subject.write(field, out),
        }
        Some(())
    }
}

fn write_binary(out: &mut Vec<u8>, format: &Format, code: u128) {
    let mut below = format.width();
    let widths = format.float().map_or([0, 0, below], |float| {
        [float.signed.into(), float.exponent_bits, float.stored_mantissa_bits()]
    });
    for width in widths.into_iter().filter(|&width| width > 0) {
        below -= width;
        print::binary(out, code >> below, width);
        out.extend((below > 0).then_some(b'_'));
    }
}

impl Record for Conversion<'_> {
    #[inline(always)]
    fn write(&self, field: Field, out: &mut Vec<u8>) {
        match field {
            Field::Bits | Field::Code => {
                if field == Field::Code && self.subject.blocks.is_some() {
                    write_bits(out, self.block.0.into(), 2);
                    out.push(b':');
                }
                write_bits(out, self.code, self.format().hex_digits());
            }
            Field::Hex => print::hex(out, self.code, self.format().hex_digits()),
            Field::Flags => write_flags(out, self.flags),
            // A copy keeps the record itself in registers on the paths above.
            _ => drop({ *self }.write_detail(field, out)),
        }
    }

    fn card(&self, page: &mut Page, _: &[Field]) {
        cards::conversion(page, self);
    }

    #[inline(always)]
    fn memo_key(&self) -> Option<MemoKey> {
        let width = self.format().width();
        let bits = width + if self.subject.blocks.is_some() { 8 } else { 0 };
        let code = || usize::from(self.block.0) << width | self.code as usize;
        self.subject.id.filter(|_| bits <= MemoKey::MAX_BITS).map(|format| MemoKey {
            format,
            code: code(),
            bits,
        })
    }
}

/// In place of a NaN, in a format that has none and that the user did not ask for.
pub struct Absent<'a>(pub Subject<'a>, pub Origin<'a>);

impl Record for Absent<'_> {
    fn write(&self, field: Field, out: &mut Vec<u8>) {
        self.0.write(field, out);
        self.1.write(field, out);
        match field {
            Field::Flags => write_flags(out, Flags::INVALID),
            Field::Events | Field::Class => out.extend_from_slice(b"no NaN"),
            _ => {}
        }
    }
}
