//! A compiled conversion to any format, scalar or block.

use super::BlockPlan;
use crate::convert::{Blur, Encoded, Flags, Lane, Lanes, Plan, PlanError, Position, Rounding};
use crate::format::{Format, Spec};
use crate::number::Value;

#[derive(Clone, Debug)]
pub(crate) enum Target {
    Scalar(Box<Plan>),
    Block(Box<BlockPlan>),
}

impl Target {
    pub fn new(spec: &Spec, rounding: &Rounding) -> Result<Target, PlanError> {
        Ok(match &spec.block {
            Some(block) => Target::Block(Box::new(BlockPlan::new(spec, block, rounding)?)),
            None => Target::Scalar(Box::new(Plan::new(spec.element.clone(), rounding)?)),
        })
    }

    /// The plan for a value, or for an element of a block.
    #[inline]
    pub fn plan(&self) -> &Plan {
        match self {
            Target::Scalar(plan) => plan,
            Target::Block(blocks) => &blocks.element,
        }
    }

    #[inline]
    pub fn format(&self) -> &Format {
        &self.plan().format
    }

    #[inline]
    pub fn blocks(&self) -> Option<&BlockPlan> {
        if let Target::Block(blocks) = self { Some(blocks) } else { None }
    }

    pub fn rounding(&self) -> &Rounding {
        self.blocks().map_or(&self.plan().rounding, |blocks| &blocks.rounding)
    }

    /// The value of `code`, in a block with this `scale` if the format has blocks.
    #[inline]
    pub fn decode(&self, scale: u8, code: u128) -> Value {
        match self {
            Target::Scalar(plan) => plan.decode(code),
            Target::Block(blocks) => blocks.decode(scale, code),
        }
    }

    /// The same target, except that every finite value gives a finite result.
    pub fn clamping(self) -> Target {
        match self {
            Target::Scalar(plan) => Target::Scalar(Box::new(plan.clamping())),
            Target::Block(mut blocks) => {
                blocks.first = blocks.first.as_ref().map(Plan::clamping);
                Target::Block(blocks)
            }
        }
    }

    /// Encodes at most a tile of numbers, in whole blocks, in a format of at most 32 bits, and
    /// returns all the flags together. `values` stand for them within `blur`, and `exact` gives
    /// each in full.
    pub fn encode_slice<T: Lane>(
        &self,
        values: &[T],
        blur: Blur,
        exact: &dyn Fn(usize) -> Value,
        scales: &mut [u8],
        out: &mut Lanes,
    ) -> Flags {
        match self {
            Target::Scalar(plan) => plan.encode_slice(values, blur, exact, out),
            Target::Block(blocks) => blocks.encode_slice(values, blur, exact, scales, out),
        }
    }

    /// Whether this is the format `name`, with nothing but the mode to tell it from the default.
    pub fn is_plain(&self, name: &str) -> bool {
        self.blocks().is_none() && self.format().is(name) && self.rounding().keeps_values()
    }

    /// How many values are converted together.
    #[inline]
    pub fn block_len(&self) -> usize {
        self.blocks().map_or(1, |blocks| blocks.block.len())
    }

    /// Replaces `elements` with a result for each value, and `scales` with a code for each block.
    /// [`Flags::NO_NAN`] marks a NaN that the format cannot hold.
    pub fn encode_all(
        &self,
        values: &[Value],
        start: Position,
        elements: &mut Vec<Encoded>,
        scales: &mut Vec<u8>,
    ) {
        elements.clear();
        scales.clear();
        match self {
            Target::Scalar(plan) => {
                elements.extend(
                    values
                        .iter()
                        .enumerate()
                        .map(|(i, value)| plan.convert(value, plan.random(start.plus(i)))),
                );
            }
            Target::Block(blocks) => {
                let len = blocks.block.len();
                scales.extend(
                    values
                        .chunks(len)
                        .enumerate()
                        .map(|(i, block)| blocks.encode(block, start.plus(i * len), elements)),
                );
            }
        }
    }
}
