//! What each format would do to each tensor.

use std::sync::Mutex;

use super::elements::{Buffers, Elements};
use super::pieces::{Codes, Cuts, Job, Tile, Tiler, for_each_piece};
use super::statistics::{Damage, Results, damage, energy};
use super::survey::{Exponents, needs_survey, survey};
use super::{Progress, Result, Survey, Tensor, TensorError};
use crate::convert::{Flags, Rounding, TILE, Widener};
use crate::format::{Class, Spec};
use crate::number::{Dyadic, Estimate, Value};
use crate::scale::{Target, spread};
use crate::stream::pipeline::lock;

/// What one format does to one tensor.
#[derive(Clone, Debug, Default)]
pub(crate) struct Loss {
    pub damage: Damage,
    pub first_overflow: Option<u64>,
    pub flags: Flags,
}

/// What to work out besides the usual figures.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wanted {
    pub exponents: bool,
    pub underflow: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Analysis<'a> {
    pub tensor: &'a Tensor,
    pub survey: Survey,
    /// One for each choice of format and rounding.
    pub losses: Vec<Loss>,
    /// Energies and errors are in units of 2 to this power, so that their squares fit an f64.
    unit_log2: i32,
    energy: f64,
}

impl Analysis<'_> {
    fn in_units(&self, x: f64) -> Value {
        Dyadic::from_f64(x).times_power_of_two(self.unit_log2).into()
    }

    fn finite_count(&self) -> u64 {
        self.tensor.count - self.survey.nans - self.survey.infinities
    }

    pub fn max_error(&self, loss: &Loss) -> Option<Value> {
        (self.finite_count() > 0).then(|| self.in_units(loss.damage.peak_error))
    }

    pub fn rmse(&self, loss: &Loss) -> Option<Value> {
        (self.finite_count() > 0)
            .then(|| self.in_units((loss.damage.error_energy / self.finite_count() as f64).sqrt()))
    }

    /// The signal-to-noise ratio of one choice over several tensors, in decibels. `None` if there
    /// is no error or no signal.
    pub fn sqnr_db<'t>(
        analyses: impl Iterator<Item = &'t Analysis<'t>> + Clone,
        choice: usize,
    ) -> Option<f64> {
        let largest = analyses.clone().map(|analysis| analysis.unit_log2).max()?;
        let (signal, noise) = analyses.fold((0.0, 0.0), |(signal, noise), analysis| {
            let common = |energy| libm::ldexp(energy, 2 * (analysis.unit_log2 - largest));
            (
                signal + common(analysis.energy),
                noise + common(analysis.losses[choice].damage.error_energy),
            )
        });
        Some(10.0 * libm::log10(signal / noise)).filter(|decibels| decibels.is_finite())
    }

    /// The size in `spec`, with whole blocks in each row.
    pub fn bytes(&self, spec: &Spec) -> u128 {
        let row =
            if spec.block.is_some() { self.tensor.row_len() } else { self.tensor.count.max(1) };
        u128::from(self.tensor.count / row) * spec.bytes(row.into())
    }
}

/// A format, ready to be measured.
struct Gauge {
    target: Target,
    /// `None` if only exact arithmetic will do.
    widener: Option<Widener>,
    /// What an element's own value is multiplied by, for each code of a block's scale.
    factors: Vec<f64>,
    min_normal: f64,
}

impl Gauge {
    fn new(spec: &Spec, rounding: &Rounding) -> Result<Gauge> {
        let target = Target::new(spec, rounding).map_err(TensorError::new)?.clamping();
        let format = target.format();
        let own = format.scaled(Dyadic::integer(1));
        let factors: Vec<f64> = match target.blocks() {
            Some(blocks) => {
                (0..=blocks.nan_scale()).map(|scale| blocks.scaled(scale, &own).to_f64()).collect()
            }
            None if rounding.like.is_some() => vec![own.to_f32().into()],
            None => vec![own.to_f64()],
        };
        let in_range = spec
            .block
            .as_ref()
            .map_or(own, |block| block.scale_format().max())
            .log2()
            .is_some_and(|log2| log2.abs() < 400);
        let min_normal = format.float().map_or(0.0, |float| libm::ldexp(1.0, float.min_exponent()));
        Ok(Gauge {
            widener: Widener::new(format).filter(|_| in_range),
            factors,
            min_normal,
            target,
        })
    }

    fn measure(&self, tile: &Tile, unit_log2: i32, scratch: &mut Scratch) -> Damage {
        let (Some(widener), Codes::Narrow(codes)) = (self.widener, tile.codes) else {
            return self.measure_exactly(tile, unit_log2);
        };
        let factors = &mut scratch.factors[..codes.len()];
        match tile.block_len {
            1 => factors.fill(self.factors[0]),
            len => spread(tile.scales, len, |scale| self.factors[usize::from(scale)], factors),
        }
        let (in_f32, unit) = (self.target.rounding().like.is_some(), libm::ldexp(1.0, -unit_log2));
        let results = Results {
            codes,
            flags: tile.flags,
            widener,
            factors,
            in_f32,
            min_normal: self.min_normal,
            unit,
        };
        match tile.values {
            Elements::F32(values) => damage(values, &results, &mut scratch.errors),
            Elements::F64(values) => damage(values, &results, &mut scratch.errors),
            Elements::Exact(_) => self.measure_exactly(tile, unit_log2),
        }
    }

    fn measure_exactly(&self, tile: &Tile, unit_log2: i32) -> Damage {
        let mut total = Damage::default();
        for (lane, _) in tile.lanes() {
            let (value, result) =
                (tile.values.value(lane), self.target.decode(tile.scale(lane), tile.code(lane)));
            let Some((ours, theirs)) = result.estimate().zip(value.estimate()) else { continue };
            let exact = tile.flags[lane] == 0 && self.target.rounding().like.is_none();
            let difference =
                Some(ours - theirs).filter(|difference| difference.width < 1 << 64 || exact);
            let difference = difference
                .or_else(|| Some(Estimate::of(&(&result.near_ratio()? - &value.near_ratio()?))));
            let error = difference
                .filter(|_| !exact)
                .map_or(0.0, |difference| in_units(difference, unit_log2).abs());
            total.add(Damage {
                overflows: tile.has(lane, Flags::OVERFLOW).into(),
                to_zero: (result.is_zero() && !value.is_zero()).into(),
                subnormals: (self.target.format().class(tile.code(lane)) == Class::Subnormal)
                    .into(),
                error_energy: error * error,
                peak_error: error,
            });
        }
        total
    }
}

fn in_units(x: Estimate, unit_log2: i32) -> f64 {
    x.times_power_of_two(-unit_log2).low_end().to_f64()
}

struct Scratch {
    factors: Vec<f64>,
    errors: Vec<f64>,
}

struct Worker {
    buffers: Buffers,
    tiler: Tiler,
    scratch: Scratch,
    /// The gauges whose scale is that of this tensor.
    own_gauges: (Option<usize>, Vec<Option<Gauge>>),
}

impl Default for Worker {
    fn default() -> Worker {
        let scratch = Scratch { factors: vec![0.0; TILE], errors: vec![0.0; TILE] };
        Worker {
            buffers: Buffers::default(),
            tiler: Tiler::default(),
            scratch,
            own_gauges: (None, Vec::new()),
        }
    }
}

fn signal_energy(elements: Elements, unit_log2: i32, scratch: &mut [f64]) -> f64 {
    let unit = libm::ldexp(1.0, -unit_log2);
    match elements {
        Elements::F32(values) => values.chunks(TILE).map(|tile| energy(tile, unit, scratch)).sum(),
        Elements::F64(values) => values.chunks(TILE).map(|tile| energy(tile, unit, scratch)).sum(),
        Elements::Exact(values) => {
            values.iter().filter_map(Value::estimate).map(|x| in_units(x, unit_log2).powi(2)).sum()
        }
    }
}

/// Analyses every tensor under every choice, in two passes.
pub(crate) fn analyze<'a>(
    tensors: &[&'a Tensor],
    choices: &[(Spec, Rounding)],
    wanted: Wanted,
    progress: Progress,
) -> Result<(Vec<Analysis<'a>>, Exponents)> {
    let (surveys, exponents) = survey(tensors, wanted.exponents, progress)?;
    let gauges = |own: bool, survey: &Survey| {
        let gauge = |(spec, rounding): &(Spec, Rounding)| {
            (needs_survey(spec) == own)
                .then(|| Gauge::new(&survey.resolve(spec), rounding))
                .transpose()
        };
        choices.iter().map(gauge).collect::<Result<Vec<_>>>()
    };
    let shared_gauges = gauges(false, &Survey::default())?;
    let unit_log2 = |survey: &Survey| {
        survey
            .amax()
            .log2()
            .filter(|log2| log2.abs() > 300)
            .map_or(0, |log2| (log2 - 256 * log2.signum()) as i32)
    };
    let blank = |(&tensor, survey): (&&'a Tensor, &Survey)| Analysis {
        tensor,
        survey: survey.clone(),
        losses: vec![Loss::default(); choices.len()],
        unit_log2: unit_log2(survey),
        energy: 0.0,
    };
    let analyses = Mutex::new(tensors.iter().zip(&surveys).map(blank).collect::<Vec<_>>());

    for_each_piece(
        tensors,
        Cuts { blocks: true, small: false },
        progress,
        |worker: &mut Worker, piece, turn| {
            let (tensor, survey) = (tensors[piece.tensor], &surveys[piece.tensor]);
            if worker.own_gauges.0 != Some(piece.tensor) {
                worker.own_gauges = (Some(piece.tensor), gauges(true, survey)?);
            }
            let elements = tensor
                .read(&piece.range, &mut worker.buffers)
                .map_err(|error| error.about(tensor.label()))?;
            let (unit_log2, mut losses) = (unit_log2(survey), vec![Loss::default(); choices.len()]);
            let gauges = shared_gauges
                .iter()
                .zip(&worker.own_gauges.1)
                .filter_map(|(shared, own)| shared.as_ref().or(own.as_ref()));
            for (gauge, loss) in gauges.zip(&mut losses) {
                let job = Job {
                    tensor,
                    first: piece.range.start,
                    elements,
                    target: &gauge.target,
                    underflow: wanted.underflow,
                };
                worker.tiler.for_each_tile(job, |tile| {
                    loss.damage.add(gauge.measure(tile, unit_log2, &mut worker.scratch));
                    loss.flags |= if survey.nans + survey.infinities == 0 {
                        tile.raised
                    } else {
                        tile.flags_of_finite()
                    };
                    if loss.first_overflow.is_none() && loss.damage.overflows > 0 {
                        let overflows = |&(lane, _): &(usize, u64)| {
                            tile.has(lane, Flags::OVERFLOW) && tile.values.value(lane).is_finite()
                        };
                        loss.first_overflow = tile.lanes().find(overflows).map(|(_, index)| index);
                    }
                    Ok(())
                })?;
            }
            let energy = signal_energy(elements, unit_log2, &mut worker.scratch.errors);
            turn.wait();
            let analysis = &mut lock(&analyses)[piece.tensor];
            analysis.energy += energy;
            for (total, loss) in analysis.losses.iter_mut().zip(losses) {
                total.damage.add(loss.damage);
                total.flags |= loss.flags;
                total.first_overflow = total.first_overflow.or(loss.first_overflow);
            }
            Ok(())
        },
    )?;
    let analyses = std::mem::take(&mut *lock(&analyses));
    Ok((analyses, exponents))
}
