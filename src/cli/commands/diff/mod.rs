//! `diff`: how many representable steps apart are two values, or two tensor files?

mod files;

use std::path::PathBuf;

use anyhow::{Result, bail};

use crate::cli::conversion::{Conversion, Origin, Subject};
use crate::cli::job::Group;
use crate::cli::options::{
    FormatOptions, Formats, OutputOptions, RoundOptions, TensorOptions, forbid, radix_parser,
    refuse,
};
use crate::cli::values::{Literals, code};
use crate::cli::view::{Field, FieldSet, Page, Printer, Record, View};
use crate::cli::{Status, cards};
use crate::convert::{Encoded, Flags};
use crate::format::{Radix, names};
use crate::number::{Value, print};
use crate::scale::Target;
use crate::stream::Batch;
use crate::tensor::Distances;

const EXAMPLES: &str = "\
Examples:
  numbits diff f16 0.1 0.1001                        two numbers
  numbits diff f16 --bits 0x3c00 0x3c02              two patterns
  numbits diff reference.npy kernel.npy --max-ulp 2  for a test script
  numbits diff -f bf16 f32.safetensors bf16.safetensors";

/// How many representable steps apart are two values, or two tensor files?
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Diff {
    /// A number, a bit pattern or a tensor file
    a: PathBuf,
    /// Another of the same kind
    b: PathBuf,
    #[command(flatten)]
    formats: FormatOptions,
    /// Exit with 1 only past this many steps
    #[arg(long, value_name = "N", default_value = "0")]
    max_ulp: u128,
    /// A and B are bit patterns
    #[arg(long)]
    bits: bool,
    /// With --bits: how to read digits that have no prefix
    #[arg(long, requires = "bits", value_parser = radix_parser())]
    radix: Option<Radix>,
    #[command(flatten)]
    rounding: RoundOptions,
    #[command(flatten)]
    input: TensorOptions,
    #[command(flatten)]
    output: OutputOptions,
}

impl Diff {
    pub fn run(&self) -> Result<Status> {
        self.rounding.refuse_daz()?;
        let is_file = |path: &PathBuf| {
            let text = path.to_string_lossy();
            let has_extension = path.extension().is_some_and(|extension| {
                extension.len() > 2
                    && extension.as_encoded_bytes().iter().all(u8::is_ascii_alphabetic)
            });
            !self.bits
                && text.parse::<Value>().is_err()
                && (text == "-" || path.exists() || has_extension)
        };
        let are_files = is_file(&self.a) || is_file(&self.b);
        let formats = self.formats.resolve(if are_files { "" } else { names::COMMON })?;
        formats.specs.iter().try_for_each(|spec| spec.scalar().map(drop))?;
        if are_files { self.compare_files(&formats) } else { self.compare_values(&formats) }
    }

    fn compare_values(&self, formats: &Formats) -> Result<Status> {
        refuse(
            &self
                .input
                .given()
                .into_iter()
                .filter(|option| option.0 != "--decimal-comma")
                .collect::<Vec<_>>(),
            "is for files, and these are values",
        )?;
        refuse(
            &self.rounding.given().map(|(name, given)| (name, given && self.bits)),
            "is for rounding, and bit patterns need none",
        )?;
        forbid(self.bits && formats.implicit, "--bits needs a format; name one with -f")?;
        let targets = self.rounding.targets(formats)?;
        let all =
            vec![Field::Format, Field::Round, Field::Like, Field::ABits, Field::BBits, Field::Ulps];
        let table = all
            .iter()
            .copied()
            .filter(|&field| field != Field::Like || !self.rounding.like.is_empty())
            .collect();
        let default = if targets.len() == 1 { View::Card } else { View::Table };
        let layout = self.output.layout(
            default,
            &FieldSet { all, extra: Vec::new(), plain: vec![Field::Ulps], table },
        )?;
        formats.suit(&layout)?;
        let texts = [&self.a, &self.b].map(|path| path.to_string_lossy());
        let batch = Batch::of_words(texts.iter().map(|text| &**text), |_| 0);
        let group = Group { batch: &batch, tokens: &batch.tokens, index: 0, from_arguments: true };
        let mut status = Status::Done;
        let printed = Printer::new(layout, self.rounding.fail_on()?).print(|sink, _| {
            for (id, target) in targets.iter().enumerate() {
                let sides = [self.side(&group, 0, target, id)?, self.side(&group, 1, target, id)?];
                if sides.iter().any(|side| side.flags.intersects(Flags::NO_NAN)) {
                    if formats.implicit {
                        continue;
                    } else {
                        bail!("a value is nan, and {}", target.plan().no_nan())
                    }
                }
                let mut distances = Distances::default();
                distances.add_pair(target.format(), sides.map(|side| side.code), 0, self.max_ulp);
                status = status.max(verdict(&distances));
                sink.raised |= sides[0].flags | sides[1].flags;
                sink.record(&ValueDistance(
                    sides,
                    (distances.nan_mismatches == 0).then_some(distances.most),
                ));
            }
            sink.end_value();
            Ok(())
        })?;
        Ok(status.max(printed))
    }

    fn side<'a>(
        &self,
        group: &Group<'a>,
        at: usize,
        target: &'a Target,
        id: usize,
    ) -> Result<Conversion<'a>> {
        let (token, literals) = (
            group.tokens[at],
            Literals { notation: self.input.split.notation(), bits_cure: "pass --bits" },
        );
        let read = group.text(token).and_then(|text| {
            let encoded = match self.bits {
                true => Encoded {
                    code: code(group, token, text, self.radix, target.format())?,
                    flags: Flags::NONE,
                },
                false => target.plan().convert(
                    &literals.value(group, token, target.format())?,
                    target.plan().random(Default::default()),
                ),
            };
            Ok(Conversion {
                flags: encoded.flags,
                ..Conversion::of_code(
                    Subject::of(target, id),
                    Origin { text, line: 0 },
                    encoded.code,
                )
            })
        });
        read.map_err(|fault| fault.into_error(None))
    }
}

fn verdict(distances: &Distances) -> Status {
    if distances.mismatches + distances.nan_mismatches == 0 {
        Status::Done
    } else {
        Status::CheckFailed
    }
}

struct ValueDistance<'a>([Conversion<'a>; 2], Option<u128>);

impl Record for ValueDistance<'_> {
    fn write(&self, field: Field, out: &mut Vec<u8>) {
        match field {
            Field::ABits | Field::BBits => {
                self.0[usize::from(field == Field::BBits)].write(Field::Bits, out)
            }
            Field::Ulps => self.1.into_iter().for_each(|steps| print::integer(out, steps)),
            _ => self.0[0].write(field, out),
        }
    }

    fn card(&self, page: &mut Page, _: &[Field]) {
        cards::value_difference(page, &self.0, self.1);
    }
}
