//! `diff`: how many representable steps apart are two values, or two tensor files?

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};

use super::analyze::write_tensor;
use crate::cli::conversion::{Conversion, Origin, Subject, write_shown};
use crate::cli::job::Group;
use crate::cli::options::{
    FormatOptions, Formats, OutputOptions, RoundOptions, TensorOptions, radix_parser, refuse,
    with_progress,
};
use crate::cli::values::{Literals, code};
use crate::cli::view::{Field, FieldSet, Page, Printer, Record, View, warn};
use crate::cli::{Status, cards};
use crate::convert::{Encoded, Flags};
use crate::format::{Format, Radix, Spec, names};
use crate::number::{Value, print};
use crate::scale::Target;
use crate::stream::Batch;
use crate::tensor::{self, Distances, Dtype, Tensor, TensorFile};
use crate::text::quote;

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
        refuse(&[("--bits", self.bits && formats.implicit)], "needs a format; name one with -f")?;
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
        if layout.view == View::Plain {
            formats.require_named_one_by_one()?;
        }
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

    fn compare_files(&self, formats: &Formats) -> Result<Status> {
        use Field::*;
        refuse(
            &[("--fail-on", !self.rounding.fail_on.is_empty())],
            "is for two values; for files, `numbits analyze` takes it",
        )?;
        let format = (!formats.implicit)
            .then(|| formats.only("diff of two files"))
            .transpose()?
            .map(|spec| &spec.element);
        let all = vec![Tensor, Format, Shape, Count, Ulps, Mismatches, WorstIndex, NanMismatches];
        let table = vec![Tensor, Format, Ulps, Mismatches, WorstIndex, NanMismatches];
        let layout = self
            .output
            .layout(View::Card, &FieldSet { all, extra: Vec::new(), plain: vec![Ulps], table })?;
        let files = self.input.open(&[self.a.clone(), self.b.clone()], format)?;
        let (pairs, unmatched) = self.pair_up(&files[0], &files[1]);

        let mut targets: Vec<Target> = Vec::new();
        let mut target_of = |pair| {
            let (format, rounds) = common_format(pair, format)?;
            if let Some(known) = targets.iter().position(|target| *target.format() == format) {
                return Ok(known);
            }
            let plain = RoundOptions::default();
            let mut compiled = if rounds { &self.rounding } else { &plain }
                .targets(&Formats { specs: vec![Spec::from(format)], implicit: false })?;
            targets.push(
                compiled
                    .pop()
                    .filter(|_| compiled.is_empty())
                    .ok_or_else(|| anyhow!("diff of two files takes one mode or library"))?,
            );
            anyhow::Ok(targets.len() - 1)
        };
        let indices = pairs.iter().map(|&pair| target_of(pair)).collect::<Result<Vec<usize>>>()?;
        let jobs: Vec<_> =
            pairs.iter().zip(indices).map(|(&pair, index)| (pair, &targets[index])).collect();
        let distances = with_progress(pairs.iter().map(|pair| pair[0].count).sum(), |progress| {
            tensor::compare(&jobs, self.max_ulp, progress)
        })?;

        let status = distances
            .iter()
            .map(verdict)
            .chain(unmatched.iter().map(|_| Status::CheckFailed))
            .max()
            .unwrap_or(Status::Done);
        let results: Vec<_> = jobs
            .iter()
            .zip(distances)
            .map(|((pair, target), distances)| (pair[0], target.format().to_string(), distances))
            .collect();
        let for_people = layout.view == View::Card;
        Printer::new(layout, crate::convert::Flags::NONE).print(|sink, _| {
            if !for_people {
                results.iter().for_each(|result| sink.line(&TensorDistance(result)));
            } else if !results.is_empty() {
                cards::file_differences(&mut sink.page(), &results, self.max_ulp);
            }
            Ok(())
        })?;
        unmatched.iter().for_each(|why| warn(format_args!("numbits: {why}")));
        Ok(status)
    }

    /// The tensors that can be compared, and what is wrong with the others.
    fn pair_up<'a>(
        &self,
        a: &'a TensorFile,
        b: &'a TensorFile,
    ) -> (Vec<[&'a Tensor; 2]>, Vec<String>) {
        let are_single = a.is_single() && b.is_single();
        let key = |tensor: &'a Tensor| if are_single { "" } else { &*tensor.name };
        let mut others: HashMap<&str, &Tensor> =
            b.tensors.iter().map(|tensor| (key(tensor), tensor)).collect();
        let only_in = |tensor: &Tensor, path: &PathBuf| {
            format!(
                "tensor {} is only in {}",
                quote(&tensor.name),
                quote(path.as_os_str().as_encoded_bytes())
            )
        };
        // Raw data and text have a length, but no shape.
        let has_shapes = [a, b].iter().all(|file| !file.is_raw && !file.is_text);
        let (mut pairs, mut unmatched) = (Vec::new(), Vec::new());
        for tensor in &a.tensors {
            match others.remove(key(tensor)) {
                Some(other)
                    if tensor.shape == other.shape
                        || (!has_shapes && tensor.count == other.count) =>
                {
                    pairs.push([tensor, other])
                }
                Some(other) => unmatched.push(format!(
                    "tensor {} differs in shape: {:?} and {:?}",
                    quote(&tensor.name),
                    tensor.shape,
                    other.shape
                )),
                None => unmatched.push(only_in(tensor, &self.a)),
            }
        }
        unmatched.extend(
            b.tensors
                .iter()
                .filter(|tensor| others.contains_key(key(tensor)))
                .map(|tensor| only_in(tensor, &self.b)),
        );
        (pairs, unmatched)
    }
}

fn verdict(distances: &Distances) -> Status {
    if distances.mismatches + distances.nan_mismatches == 0 {
        Status::Done
    } else {
        Status::CheckFailed
    }
}

/// The format whose steps are counted, and whether the rounding options apply. Integers that a cast would pass through keep their own.
fn common_format([a, b]: [&Tensor; 2], named: Option<&Format>) -> Result<(Format, bool)> {
    let has_weights = a.is_weights || b.is_weights;
    let format = match (&a.dtype, &b.dtype, named) {
        (Dtype::Complex, ..) | (_, Dtype::Complex, _) => bail!(
            "tensor {} is complex, which has no steps; leave it out with --tensor",
            quote(&a.name)
        ),
        (.., Some(format)) if has_weights || a.dtype != b.dtype => format.clone(),
        (Dtype::Bool, Dtype::Bool, _) => Format::named("uint8"),
        (Dtype::Number(format), Dtype::Text, _) | (Dtype::Text, Dtype::Number(format), _) => {
            (**format).clone()
        }
        (Dtype::Number(format), other, _) if a.dtype == *other => (**format).clone(),
        _ => bail!(
            "tensor {} is {} in one file and {} in the other; say with -f whose steps to count",
            quote(&a.name),
            a.dtype,
            b.dtype
        ),
    };
    Ok((format, has_weights))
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

struct TensorDistance<'a>(&'a (&'a Tensor, String, Distances));

impl Record for TensorDistance<'_> {
    fn write(&self, field: Field, out: &mut Vec<u8>) {
        let (tensor, format, distances) = self.0;
        match field {
            Field::Format => write_shown(out, format),
            Field::Ulps => print::integer(out, distances.most),
            Field::Mismatches => print::integer(out, distances.mismatches),
            Field::WorstIndex => {
                distances.worst_index.into_iter().for_each(|index| print::integer(out, index))
            }
            Field::NanMismatches => print::integer(out, distances.nan_mismatches),
            _ => write_tensor(tensor, field, out),
        }
    }
}
