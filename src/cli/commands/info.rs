//! `info`: the layout, limits, special cases and other names of a format.

use anyhow::{Result, bail};

use crate::cli::conversion::write_shown;
use crate::cli::options::{FormatOptions, OutputOptions};
use crate::cli::view::{Field, FieldSet, Page, Printer, Record, View, write_stdout};
use crate::cli::{Status, cards};
use crate::convert::Flags;
use crate::format::{Spec, names};
use crate::number::print;

const EXAMPLES: &str = "\
Examples:
  numbits info e2m1                 one format in full
  numbits info fp8                  a family side by side
  numbits info e5m4:bias=12         a format of your own
  numbits info bf16 --fields max    one limit, for a script";

const OTHER_FORMATS: &str = "
Blocks: mxfp8_e4m3, mxfp8_e5m2, mxfp6_e2m3, mxfp6_e3m2, mxfp4, mxint8, nvfp4.
Also any intN, uintN, eXmY or binaryKpPse. `numbits info FORMAT` explains one.
";

/// The layout, limits, special cases and other names of a format
#[derive(clap::Args)]
#[command(before_help = EXAMPLES, override_usage = "numbits info [OPTIONS] FORMATS")]
pub struct Info {
    #[command(flatten)]
    formats: FormatOptions,
    #[command(flatten)]
    output: OutputOptions,
}

impl Info {
    pub fn run(&self) -> Result<Status> {
        let formats = self.formats.resolve("")?;
        if formats.implicit {
            bail!("info needs a format, as in `numbits info e4m3fn`; `numbits table` lists them");
        }
        formats.specs.iter().try_for_each(Spec::require_fixed_scale)?;
        if self
            .output
            .layout(View::Table, &fields())
            .is_ok_and(|layout| layout.view == View::Plain && !layout.shows_any(&[Field::Format]))
        {
            formats.require_named_one_by_one()?;
        }
        print(&formats.specs, &self.output, false)
    }
}

fn fields() -> FieldSet {
    use Field::*;
    let all = vec![
        Format,
        Width,
        ExponentBits,
        MantissaBits,
        Bias,
        Max,
        MinNormal,
        MinSubnormal,
        Eps,
        Digits,
        HasInf,
        HasNan,
        HasNegativeZero,
        Aliases,
    ];
    FieldSet {
        plain: all.clone(),
        all,
        extra: vec![Min],
        table: vec![
            Format,
            Width,
            ExponentBits,
            MantissaBits,
            Max,
            MinSubnormal,
            Eps,
            HasInf,
            HasNan,
        ],
    }
}

/// One result for each format. If they are all the `built_in` ones, people are told of the others.
pub(super) fn print(specs: &[Spec], output: &OutputOptions, built_in: bool) -> Result<Status> {
    let layout =
        output.layout(if specs.len() == 1 { View::Card } else { View::Table }, &fields())?;
    let footer = if built_in && layout.is_open { OTHER_FORMATS } else { "" };
    let status = Printer::new(layout, Flags::NONE).print(|sink, _| {
        specs.iter().for_each(|spec| sink.line(&Limits(spec)));
        Ok(())
    })?;
    write_stdout(footer.as_bytes()).map(|()| status)
}

/// For a block format, those of its element.
struct Limits<'a>(&'a Spec);

impl Limits<'_> {
    fn try_write(&self, field: Field, out: &mut Vec<u8>) -> Option<()> {
        let (format, float) = (&self.0.element, self.0.element.float());
        match field {
            Field::Format => write_shown(out, self.0),
            Field::Width => write_shown(out, format.width()),
            Field::ExponentBits => write_shown(out, float?.exponent_bits),
            Field::MantissaBits => write_shown(out, float?.stored_mantissa_bits()),
            Field::Bias => write_shown(out, float?.bias),
            Field::Min => write_shown(out, format.decode(format.min_code())),
            Field::Max => write_shown(out, format.max()),
            Field::MinNormal => write_shown(out, format.min_normal()?),
            Field::MinSubnormal => write_shown(out, format.min_subnormal()?),
            Field::Eps => write_shown(out, format.eps()),
            Field::Digits => {
                let bits = float.map_or(
                    format.width() - u32::from(format.stored(format.min_code()).negative),
                    |float| float.precision(),
                );
                print::shortest(out, f64::from(bits) * std::f64::consts::LOG10_2);
            }
            Field::HasInf => write_shown(out, format.has_infinity()),
            Field::HasNan => write_shown(out, format.has_nan()),
            Field::HasNegativeZero => {
                write_shown(out, float.is_some_and(|float| float.has_negative_zero()))
            }
            Field::Aliases => write_shown(out, names::aliases(self.0.name()).join("+")),
            _ => {}
        }
        Some(())
    }
}

impl Record for Limits<'_> {
    fn write(&self, field: Field, out: &mut Vec<u8>) {
        self.try_write(field, out);
    }

    fn card(&self, page: &mut Page, _: &[Field]) {
        cards::format(page, self.0);
    }
}
