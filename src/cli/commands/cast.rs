//! `cast`: the tensors, converted.

use std::path::PathBuf;

use anyhow::{Result, bail};

use crate::cli::Status;
use crate::cli::options::{
    FormatOptions, Offering, RoundOptions, TensorOptions, forbid, with_progress,
};
use crate::cli::view::{fail_if_raised, warn};
use crate::convert::Flags;
use crate::format::Format;
use crate::tensor::{self, Tensor};
use crate::text::{count, printable};

const EXAMPLES: &str = "\
Examples:
  numbits cast model.safetensors -f bf16 -o half.safetensors
  numbits cast model.safetensors -f e4m3fn --saturate -o fp8.safetensors
  numbits cast w.npy -f mxfp4 --store f32 -o rounded.npy";

/// The tensors, converted
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Cast {
    /// A .safetensors file or a folder of them, .npy, .npz, raw data or text; - is standard input
    file: PathBuf,
    #[command(flatten)]
    formats: FormatOptions,
    /// The file to write: .safetensors, .npy, .npz, .bin or .txt
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Write the rounded values in this wider format, as block and scaled formats need
    #[arg(
        long,
        value_name = "FORMAT",
        value_parser = Offering::FORMATS,
        hide_possible_values = true
    )]
    store: Option<String>,
    /// Let finite values become infinities or NaNs
    #[arg(long)]
    allow_overflow: bool,
    /// Replace OUT if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    rounding: RoundOptions,
    #[command(flatten)]
    input: TensorOptions,
}

impl Cast {
    pub fn run(&self) -> Result<Status> {
        self.rounding.refuse_daz()?;
        let formats = self.formats.resolve("")?;
        formats.only("cast")?;
        let (choices, fail_on) = (self.rounding.choices(&formats)?, self.rounding.fail_on()?);
        let [(spec, rounding)] = &choices[..] else {
            bail!("cast writes one file, so it takes one mode or library")
        };
        let store: Option<Format> = self.store.as_deref().map(str::parse).transpose()?;
        if store.is_none()
            && (spec.block.is_some() || spec.auto_scale || spec.element.has_parameters())
        {
            bail!(
                "a tensor file has no place for the scales of {spec}; write the rounded values in a wider format, as with --store f32"
            );
        }
        let is_unfit = |store: &Format| store.has_parameters() || store.width() < 8;
        forbid(
            store.as_ref().is_some_and(is_unfit),
            "--store takes a format of at least 8 bits with no scale, such as f32 or bf16",
        )?;
        let conflicts = self.allow_overflow && self.rounding.saturate && spec.block.is_none();
        forbid(
            conflicts,
            "--allow-overflow and --saturate are different answers to an overflow; keep one",
        )?;

        let file = self.input.open(std::slice::from_ref(&self.file), None)?.remove(0);
        let cast = tensor::Cast {
            spec,
            rounding,
            store: store.as_ref(),
            allow_overflow: self.allow_overflow || rounding.like.is_some(),
            underflow: fail_on.intersects(Flags::UNDERFLOW),
            output: &self.output,
            replace: self.force,
        };
        let (converted, copied): (Vec<&Tensor>, Vec<&Tensor>) =
            file.tensors.iter().partition(|tensor| tensor.is_weights);
        let elements = |tensors: &[&Tensor]| tensors.iter().map(|tensor| tensor.count).sum::<u64>();
        let report =
            with_progress(cast.passes() * elements(&converted) + elements(&copied), |progress| {
                tensor::cast(&file, &cast, progress)
            })?;

        let mut effects =
            vec![format!("{} clamped", report.clamped), format!("{} became zero", report.to_zero)];
        effects
            .extend((report.lost > 0).then(|| format!("{} became infinite or NaN", report.lost)));
        effects.extend(
            store.map(|store| format!("{} rounded again by --store {store}", report.rounded_again)),
        );
        let (values, tensors) =
            (count(elements(&converted), "value"), count(converted.len() as u64, "tensor"));
        warn(format_args!(
            "{}: {values} in {tensors} cast to {spec}\n  {}",
            printable(&self.output.to_string_lossy()),
            effects.join(", ")
        ));
        if !copied.is_empty() {
            warn(format_args!(
                "  {} without real floats copied unchanged",
                count(copied.len() as u64, "tensor")
            ));
        }
        if report.dropped_metadata {
            warn("  the metadata is left out, since only .safetensors has a place for it");
        }
        Ok(fail_if_raised(report.flags, fail_on))
    }
}
