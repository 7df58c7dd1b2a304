//! Block formats: runs of elements that share a scale.

use super::{Format, Scale};
use crate::number::Ratio;

/// How an MX block's power-of-two scale follows from its largest magnitude.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ScaleRule {
    #[default]
    Floor,
    Ceil,
    Even,
    Rceil,
}

impl ScaleRule {
    pub const ALL: [ScaleRule; 4] =
        [ScaleRule::Floor, ScaleRule::Ceil, ScaleRule::Even, ScaleRule::Rceil];

    pub fn name(self) -> &'static str {
        match self {
            ScaleRule::Floor => "floor",
            ScaleRule::Ceil => "ceil",
            ScaleRule::Even => "even",
            ScaleRule::Rceil => "rceil",
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Scaling {
    /// An e8m0 for each block.
    Mx(ScaleRule),
    /// An e4m3fn for each block, times one scale for the tensor.
    Nv(Option<Scale>),
}

#[derive(Clone, Debug)]
pub(crate) struct Block {
    pub name: &'static str,
    pub scaling: Scaling,
}

/// Each block format's name and its element's.
pub(super) const BLOCKS: [(&str, &str); 7] = [
    ("mxfp8_e4m3", "e4m3fn"),
    ("mxfp8_e5m2", "e5m2"),
    ("mxfp6_e2m3", "e2m3"),
    ("mxfp6_e3m2", "e3m2"),
    ("mxfp4", "e2m1"),
    ("mxint8", "int8"),
    ("nvfp4", "e2m1"),
];

impl Block {
    /// The block format of this name, and its element format.
    pub(super) fn named(name: &str) -> Option<(Block, Format)> {
        let name = if name == "mxfp8" { "mxfp8_e4m3" } else { name };
        let &(name, element) = BLOCKS.iter().find(|(known, _)| *known == name)?;
        let scaling =
            if name == "nvfp4" { Scaling::Nv(None) } else { Scaling::Mx(ScaleRule::default()) };
        let scale = (name == "mxint8").then(|| Scale::exactly(Ratio::power_of_two(-6)));
        Some((Block { name, scaling }, Format::named(element).with_scale(scale)))
    }

    /// The number of elements in a block.
    #[inline]
    pub fn len(&self) -> usize {
        if matches!(self.scaling, Scaling::Mx(_)) { 32 } else { 16 }
    }

    /// The format of a block's scale, with the tensor's scale as its parameter.
    pub fn scale_format(&self) -> Format {
        match &self.scaling {
            Scaling::Mx(_) => Format::named("e8m0"),
            Scaling::Nv(tensor_scale) => Format::named("e4m3fn").with_scale(tensor_scale.clone()),
        }
    }
}
