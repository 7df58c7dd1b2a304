//! `diff` of two tensor files.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};

use super::{Diff, verdict};
use crate::cli::commands::analyze::write_tensor;
use crate::cli::conversion::write_shown;
use crate::cli::options::{Formats, RoundOptions, forbid, refuse, with_progress};
use crate::cli::view::{Field, FieldSet, Printer, Record, View, warn};
use crate::cli::{Status, cards};
use crate::format::{Format, Spec};
use crate::number::print;
use crate::scale::Target;
use crate::tensor::{self, Distances, Dtype, Tensor, TensorFile};
use crate::text::quote;

impl Diff {
    pub(super) fn compare_files(&self, formats: &Formats) -> Result<Status> {
        use Field::*;
        forbid(
            !self.rounding.fail_on.is_empty(),
            "--fail-on is for two values; for files, `numbits analyze` takes it",
        )?;
        let like = [("--like", !self.rounding.like.is_empty())];
        let rounds = self
            .rounding
            .given()
            .into_iter()
            .chain(like)
            .map(|(name, given)| (name, given && formats.implicit));
        refuse(
            &rounds.collect::<Vec<_>>(),
            "is for encoding both files in one format; name it with -f",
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

/// The format whose steps are counted, and whether the rounding options apply. Integers that a cast
/// would pass through keep their own.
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
