//! `size`: how many bytes do this many elements take?

use anyhow::Result;

use crate::cli::Status;
use crate::cli::conversion::{Origin, write_shown};
use crate::cli::job::{self, Fault, Group, Job};
use crate::cli::options::{FormatOptions, InputOptions, OutputOptions};
use crate::cli::view::{Field, FieldSet, Page, Printer, Record, Sink, numbers};
use crate::convert::Flags;
use crate::format::Spec;
use crate::number::{Repr, Value, print};
use crate::stream::Notation;
use crate::text::quote;

const EXAMPLES: &str = "\
Examples:
  numbits size mxfp4 4096x11008      one weight matrix, with its block scales
  numbits size bf16,int4,nvfp4 7e9   a 7B model in three formats";

const DEFAULT_FORMATS: &str = "f32,bf16,e4m3fn,mxfp8,mxfp6_e2m3,nvfp4,mxfp4,int4";
const MAX_COUNT: u128 = 10u128.pow(30);

/// How many bytes do this many elements take?
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Size {
    /// Counts such as 5 or 7e9, or shapes such as 4096x11008. Without any, standard input
    #[arg(value_name = "COUNT")]
    pub counts: Vec<String>,
    #[command(flatten)]
    formats: FormatOptions,
    #[command(flatten)]
    pub input: InputOptions,
    #[command(flatten)]
    output: OutputOptions,
}

impl Size {
    pub fn run(&self) -> Result<Status> {
        use Field::{BitsPerElement, Bytes, Count, Format, Input, Line, Size};
        let formats = self.formats.resolve(DEFAULT_FORMATS)?;
        let all = vec![Input, Line, Format, Count, Bytes, Size, BitsPerElement];
        let fields = FieldSet {
            all,
            extra: Vec::new(),
            plain: vec![Bytes],
            table: vec![Input, Format, Bytes, Size, BitsPerElement],
        };
        let layout = self
            .output
            .layout(InputOptions::default_view(&self.counts, formats.specs.len()), &fields)?;
        formats.suit(&layout)?;
        let sizer = Sizer { specs: formats.specs, notation: self.input.split.notation() };
        job::run(
            &sizer,
            self.input.open(&self.counts, 1, self.input.split.syntax()?)?,
            &Printer::new(layout, Flags::NONE),
            self.input.keep_going,
        )
    }
}

struct Sizer {
    specs: Vec<Spec>,
    notation: Notation,
}

impl Sizer {
    fn count(&self, text: &str) -> Result<u128, &'static str> {
        if text.starts_with("0x") {
            return Err("could be hex, or a shape with no rows; write the count in decimal");
        }
        let factor = |text: &str| match self.notation.parse(text).ok()? {
            Value(Repr::Decimal(x)) if x.exponent == 0 && !x.negative => Some(x.digits),
            value => value
                .near_ratio()
                .filter(|count| count.is_integer() && !count.negative)
                .map(|count| count.to_i128().map_or(u128::MAX, i128::unsigned_abs)),
        };
        let product = text
            .split(['x', 'X', '×'])
            .try_fold(1u128, |product, text| Some(product.saturating_mul(factor(text)?)));
        let count = product.ok_or(
            "is not a count; write a whole number such as 5 or 7e9, or a shape such as 4096x11008",
        )?;
        if count > MAX_COUNT { Err("is more than the limit of 1e30 elements") } else { Ok(count) }
    }
}

impl Job for Sizer {
    type Scratch = ();

    fn answer(&self, group: Group, (): &mut (), sink: &mut Sink) -> Result<(), Fault> {
        let token = group.tokens[0];
        let origin = Origin { text: group.text(token)?, line: token.line };
        let count = self
            .count(&String::from_utf8_lossy(origin.text))
            .map_err(|why| Fault::new(token, format_args!("{} {why}", quote(origin.text))))?;
        self.specs.iter().for_each(|spec| sink.record(&Footprint { origin, spec, count }));
        sink.end_value();
        Ok(())
    }
}

struct Footprint<'a> {
    origin: Origin<'a>,
    spec: &'a Spec,
    count: u128,
}

impl Record for Footprint<'_> {
    fn write(&self, field: Field, out: &mut Vec<u8>) {
        let bytes = self.spec.bytes(self.count);
        match field {
            Field::Format => write_shown(out, self.spec),
            Field::Count => print::integer(out, self.count),
            Field::Bytes => print::integer(out, bytes),
            Field::Size => write_shown(out, numbers::bytes(bytes)),
            Field::BitsPerElement if self.count > 0 => {
                print::shortest(out, 8.0 * bytes as f64 / self.count as f64)
            }
            _ => self.origin.write(field, out),
        }
    }

    fn card(&self, page: &mut Page, _: &[Field]) {
        let (spec, bytes) = (self.spec, self.spec.bytes(self.count));
        page.title(&format!("{} elements as {spec}", self.origin.shown()));
        page.labelled("  count  ", &self.count.to_string());
        page.labelled("  bytes  ", &format!("{bytes} = {}", numbers::bytes(bytes)));
        if self.count > 0 {
            page.labelled(
                "  each   ",
                &format!(
                    "{} bits",
                    numbers::rounded(&(8.0 * bytes as f64 / self.count as f64).into(), 4)
                ),
            );
        }
        page.notes(spec.block.as_ref().map(|block| {
            let (len, each) = (block.len() as u128, spec.bytes(1));
            format!("That is {} × {each} bytes: each block has {len} elements of {} bits, and one byte of scale.", self.count.div_ceil(len), spec.element.width())
        }));
        page.notes(
            (spec.element.container_shift() > 0).then_some("tf32 has 19 bits, but is kept in 32."),
        );
    }
}
