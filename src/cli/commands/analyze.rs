//! `analyze`: will these tensors survive a cast, and which format suits them?

use std::path::PathBuf;

use anyhow::{Result, bail};

use crate::cli::conversion::{write_flags, write_shown};
use crate::cli::options::{
    Choice, FormatOptions, OutputOptions, RoundOptions, TensorOptions, with_progress,
};
use crate::cli::view::{Field, FieldSet, Printer, Record, View, warn};
use crate::cli::{Status, cards};
use crate::convert::Flags;
use crate::format::Scaling;
use crate::number::print;
use crate::tensor::{self, Analysis, Dtype, Tensor};
use crate::text::quote;

const EXAMPLES: &str = "\
Examples:
  numbits analyze model.safetensors               rank the usual formats
  numbits analyze shards/ -f f16 --table          each tensor of a folder
  numbits analyze w.npy -f int4:scale=auto,nvfp4  scaled and block formats
  numbits analyze w.bin --from bf16 -f f16 --fail-on overflow";

const DEFAULT_FORMATS: &str = "f16,bf16,fp8:scale=auto,int8:scale=auto,mxfp8_e4m3,mxfp8_e5m2,mxfp6_e2m3,mxfp6_e3m2,mxfp4,mxint8,nvfp4";

/// Will these tensors survive a cast, and which format suits them?
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Analyze {
    /// .safetensors files or folders of them, .npy, .npz, raw data or text; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    formats: FormatOptions,
    #[command(flatten)]
    rounding: RoundOptions,
    #[command(flatten)]
    input: TensorOptions,
    #[command(flatten)]
    output: OutputOptions,
}

fn fields(several_modes: bool, like: bool) -> FieldSet {
    use Field::*;
    let source = [Tensor, Dtype, Shape, Count, Min, Max, Zeros, Nans, Infs];
    let all = [
        &source[..],
        &[
            Format,
            Overflows,
            FirstOverflow,
            ToZero,
            Subnormals,
            MaxError,
            Rmse,
            SqnrDb,
            Bytes,
            Round,
            Like,
            Scale,
            File,
        ],
    ]
    .concat();
    let table = FieldSet::those(&[
        (Tensor, true),
        (Format, true),
        (Round, several_modes),
        (Like, like),
        (Overflows, true),
        (ToZero, true),
        (MaxError, true),
        (SqnrDb, true),
    ]);
    FieldSet { plain: all.clone(), all, extra: vec![Flags], table }
}

impl Analyze {
    pub fn run(&self) -> Result<Status> {
        self.rounding.refuse_daz()?;
        let formats = self.formats.resolve(DEFAULT_FORMATS)?;
        let (choices, fail_on) = (self.rounding.choices(&formats)?, self.rounding.fail_on()?);
        let layout = self.output.layout(
            View::Card,
            &fields(self.rounding.has_several_modes(), !self.rounding.like.is_empty()),
        )?;
        if layout.view == View::Plain && !layout.shows_any(&[Field::Format]) && !formats.implicit {
            formats.require_named_one_by_one()?;
        }
        let (for_people, underflow) = (
            layout.view == View::Card,
            fail_on.intersects(Flags::UNDERFLOW) || layout.shows_any(&[Field::Flags]),
        );
        let files = self.input.open(&self.files, None)?;
        let printer = Printer::new(layout, fail_on);
        printer.print(|sink, printer| {
            for (file, path) in files.iter().zip(&self.files) {
                let (complex, mut tensors): (Vec<&Tensor>, Vec<&Tensor>) =
                    file.tensors.iter().partition(|tensor| tensor.dtype == Dtype::Complex);
                complex.iter().for_each(|tensor| {
                    warn(format_args!(
                        "numbits: tensor {} is complex, and is left out",
                        quote(&tensor.name)
                    ))
                });
                // Indices and masks would swamp the figures for the weights.
                if for_people && tensors.iter().any(|tensor| tensor.is_weights) {
                    tensors.retain(|tensor| tensor.is_weights);
                }
                if tensors.is_empty() {
                    bail!(
                        "{} has no tensor to analyse",
                        quote(path.as_os_str().as_encoded_bytes())
                    );
                }
                let total = 2 * tensors.iter().map(|tensor| tensor.count).sum::<u64>();
                let wanted = tensor::Wanted { exponents: for_people, underflow };
                let (analyses, exponents) = with_progress(total, |progress| {
                    tensor::analyze(&tensors, &choices, wanted, progress)
                })?;
                let file = &*path.to_string_lossy();
                if for_people {
                    cards::analysis(
                        &mut sink.page(),
                        &path.file_name().unwrap_or_default().to_string_lossy(),
                        &analyses.iter().collect::<Vec<_>>(),
                        &choices,
                        &exponents,
                    );
                }
                for analysis in &analyses {
                    sink.raised = analysis
                        .losses
                        .iter()
                        .fold(sink.raised, |raised, loss| raised | loss.flags);
                    if !for_people {
                        choices.iter().enumerate().for_each(|(index, choice)| {
                            sink.line(&Finding { file, analysis, choice, index })
                        });
                    }
                    printer.flush_when_full(sink)?;
                }
            }
            Ok(())
        })
    }
}

/// One tensor under one choice.
struct Finding<'a> {
    file: &'a str,
    analysis: &'a Analysis<'a>,
    choice: &'a Choice,
    index: usize,
}

/// Writes `tensor`, `dtype`, `shape` or `count`.
pub(super) fn write_tensor(tensor: &Tensor, field: Field, out: &mut Vec<u8>) {
    match field {
        Field::Tensor => out.extend_from_slice(tensor.name.as_bytes()),
        Field::Dtype => write_shown(out, &tensor.dtype),
        Field::Shape => {
            write_shown(out, tensor.shape.iter().map(u64::to_string).collect::<Vec<_>>().join("x"))
        }
        Field::Count => print::integer(out, tensor.count),
        _ => {}
    }
}

impl Finding<'_> {
    fn try_write(&self, field: Field, out: &mut Vec<u8>) -> Option<()> {
        let (analysis, (spec, rounding)) = (self.analysis, self.choice);
        let (survey, loss) = (&analysis.survey, &analysis.losses[self.index]);
        match field {
            Field::File => out.extend_from_slice(self.file.as_bytes()),
            Field::Min => print::exact(out, &survey.range.as_ref()?[0]),
            Field::Max => print::exact(out, &survey.range.as_ref()?[1]),
            Field::Zeros => print::integer(out, survey.zeros),
            Field::Nans => print::integer(out, survey.nans),
            Field::Infs => print::integer(out, survey.infinities),
            Field::Format => write_shown(out, spec),
            Field::Round => write_shown(
                out,
                rounding
                    .like
                    .map_or(Some(rounding.mode), |library| Some(library.rule(spec).ok()?.mode))?
                    .name(),
            ),
            Field::Like => write_shown(out, rounding.like?),
            Field::Scale => {
                let resolved = survey.resolve(spec);
                let scale = match resolved.block.map(|block| block.scaling) {
                    Some(Scaling::Nv(scale)) => scale,
                    Some(Scaling::Mx(_)) => None,
                    None => resolved.element.scale,
                };
                print::exact(out, &scale?.ratio.into());
            }
            Field::Overflows => print::integer(out, loss.damage.overflows),
            Field::FirstOverflow => print::integer(out, loss.first_overflow?),
            Field::ToZero => print::integer(out, loss.damage.to_zero),
            Field::Subnormals => print::integer(out, loss.damage.subnormals),
            Field::MaxError => print::measure(out, &analysis.max_error(loss)?),
            Field::Rmse => print::measure(out, &analysis.rmse(loss)?),
            Field::SqnrDb => {
                print::shortest(out, Analysis::sqnr_db([analysis].into_iter(), self.index)?)
            }
            Field::Bytes => print::integer(out, analysis.bytes(spec)),
            Field::Flags => write_flags(out, loss.flags),
            _ => write_tensor(analysis.tensor, field, out),
        }
        Some(())
    }
}

impl Record for Finding<'_> {
    fn write(&self, field: Field, out: &mut Vec<u8>) {
        self.try_write(field, out);
    }
}
