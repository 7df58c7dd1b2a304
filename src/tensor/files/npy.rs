//! NumPy's `.npy`: a magic string, a version, a length, a Python dictionary, and the data.

use std::fs::File;
use std::io::{Read, Seek};
use std::sync::Arc;

use super::{Entry, Storage, transpose};
use crate::tensor::{Dtype, Result, Tensor, TensorError};
use crate::text::quote;

const MAGIC: &[u8] = b"\x93NUMPY";
const MAX_HEADER: u32 = 1 << 16;
const MAX_AXES: usize = 64;

#[derive(Debug)]
pub(crate) struct Header {
    dtype: Dtype,
    item_bytes: u32,
    big_endian: bool,
    fortran_order: bool,
    shape: Vec<u64>,
    /// The bytes before the data.
    pub(super) len: u64,
    pub(super) data_len: u64,
}

fn malformed(why: &str) -> TensorError {
    TensorError::new(format_args!("the .npy header is not valid: {why}"))
}

impl Header {
    /// Reads the header of an array that takes `total` bytes with it.
    pub fn read(input: &mut impl Read, total: u64) -> Result<Header> {
        let (mut start, mut len) = ([0; 8], [0; 4]);
        input.read_exact(&mut start)?;
        let len_bytes = match start.strip_prefix(MAGIC) {
            Some([1, _]) => 2,
            Some([2 | 3, _]) => 4,
            Some(_) => return Err(malformed("its version is not 1, 2 or 3")),
            None => {
                return Err(TensorError::new(
                    "this is no .npy file: it does not start with NumPy's magic string",
                ));
            }
        };
        input.read_exact(&mut len[..len_bytes])?;
        let len = Some(u32::from_le_bytes(len))
            .filter(|&len| len <= MAX_HEADER)
            .ok_or_else(|| malformed("it claims more than 64 KiB"))?;
        let mut text = vec![0; len as usize];
        input.read_exact(&mut text)?;
        let text = String::from_utf8_lossy(&text);

        let (dtype, item_bytes, big_endian) = descriptor(value_of(&text, "descr")?)?;
        let fortran_order = match value_of(&text, "fortran_order")? {
            value if value.starts_with("True") => true,
            value if value.starts_with("False") => false,
            _ => return Err(malformed("fortran_order is neither True nor False")),
        };
        let shape = shape(value_of(&text, "shape")?)
            .ok_or_else(|| malformed("shape is not a tuple of up to 64 sizes"))?;
        let data_len = match shape.contains(&0) {
            true => Some(0),
            false => {
                shape.iter().try_fold(u64::from(item_bytes), |bytes, &len| bytes.checked_mul(len))
            }
        };
        let len = 8 + len_bytes as u64 + u64::from(len);
        let present = total.saturating_sub(len);
        match data_len {
            Some(data_len) if data_len == present && data_len < 1 << 56 => {
                Ok(Header { dtype, item_bytes, big_endian, fortran_order, shape, len, data_len })
            }
            Some(data_len) if data_len < present => Err(TensorError::new(format_args!(
                "the file is too long: shape {shape:?} takes {data_len} bytes, and it has \
                 {present}; if it holds several arrays, use np.savez"
            ))),
            _ => Err(TensorError::new(format_args!(
                "the file is truncated: shape {shape:?} takes more than the {present} bytes that \
                 it has"
            ))),
        }
    }

    /// The tensor whose data starts at `offset`.
    pub(super) fn tensor(
        self,
        name: String,
        file: &Arc<File>,
        offset: u64,
        spool: &mut transpose::Spool,
    ) -> Result<Tensor> {
        let mut storage = Storage {
            big_endian: self.big_endian,
            ..Storage::new(file.clone(), offset, 8 * self.item_bytes)
        };
        if self.fortran_order
            && self.data_len > 0
            && self.shape.iter().filter(|&&len| len > 1).count() > 1
        {
            storage = transpose::to_logical_order(&storage, &self.shape, spool)?;
        }
        Ok(Tensor::new(name, self.shape, self.dtype, storage))
    }
}

/// The text from the value of `key` on.
fn value_of<'a>(header: &'a str, key: &str) -> Result<&'a str> {
    let after = |mark: char| {
        header.split_once(&format!("{mark}{key}{mark}"))?.1.trim_start().strip_prefix(':')
    };
    after('\'')
        .or_else(|| after('"'))
        .map(str::trim_start)
        .ok_or_else(|| malformed(&format!("it has no {key}")))
}

fn shape(value: &str) -> Option<Vec<u64>> {
    let sizes = value.strip_prefix('(')?.split_once(')')?.0.trim();
    // Python 2 ended long integers with L.
    let sizes =
        sizes.split_terminator(',').map(|size| size.trim().trim_end_matches('L').parse().ok());
    sizes.collect::<Option<Vec<u64>>>().filter(|shape| shape.len() <= MAX_AXES)
}

/// The type, its size, and whether it is big-endian.
fn descriptor(value: &str) -> Result<(Dtype, u32, bool)> {
    if value.starts_with('[') {
        return Err(TensorError::new(
            "this is a structured array; save the numeric field on its own",
        ));
    }
    let text = value
        .strip_prefix(['\'', '"'])
        .and_then(|rest| rest.split(['\'', '"']).next())
        .ok_or_else(|| malformed("descr is no string"))?;
    let (kind, size) =
        text.trim_start_matches(['<', '>', '|', '=']).split_at_checked(1).unwrap_or_default();
    let bytes: u32 = size.parse().unwrap_or(0);
    let dtype = match (kind, bytes) {
        ("f", 2 | 4 | 8) => Dtype::named(&format!("f{}", 8 * bytes)),
        ("i" | "u", 1 | 2 | 4 | 8) => Dtype::named(&format!("{kind}{}", 8 * bytes)),
        ("b", 1) => Dtype::Bool,
        ("c", 8 | 16) if !text.starts_with('>') => Dtype::Complex,
        ("V", 1..=16) | ("f", 1 | 16) => Dtype::Untyped(format!("{kind}{bytes}")),
        ("O", _) => {
            return Err(TensorError::new(
                "this is an object array, which holds pickled Python objects; save a numeric array",
            ));
        }
        _ => {
            return Err(TensorError::new(format_args!(
                "the type {} does not hold real numbers",
                quote(text)
            )));
        }
    };
    Ok((dtype, bytes, text.starts_with('>')))
}

pub(super) fn read(file: &Arc<File>, name: String) -> Result<Tensor> {
    let mut input = &**file;
    input.rewind()?;
    let header = Header::read(&mut input, file.metadata()?.len())?;
    let offset = header.len;
    header.tensor(name, file, offset, &mut transpose::Spool::default())
}

/// All that comes before an entry's data.
pub(super) fn header(entry: &Entry) -> Result<Vec<u8>> {
    let bytes = entry.bits / 8;
    let kind = match &entry.dtype {
        Dtype::Bool => 'b',
        Dtype::Complex => 'c',
        Dtype::Number(format) if ["f16", "f32", "tf32", "f64"].contains(&&*format.name) => 'f',
        Dtype::Number(format)
            if format.float().is_none()
                && format.width() == entry.bits
                && bytes.is_power_of_two() =>
        {
            if format.name.starts_with('u') {
                'u'
            } else {
                'i'
            }
        }
        _ => 'V',
    };
    if entry.shape.len() > MAX_AXES {
        return Err(TensorError::new(format_args!(
            "tensor {} has more than NumPy's {MAX_AXES} axes",
            quote(entry.name)
        )));
    }
    let order = if bytes == 1 || kind == 'V' { '|' } else { '<' };
    let shape: String = entry.shape.iter().map(|len| format!("{len}, ")).collect();
    let shape =
        if entry.shape.len() == 1 { shape.trim_end() } else { shape.trim_end_matches([',', ' ']) };
    let text = format!(
        "{{'descr': '{order}{kind}{bytes}', 'fortran_order': False, 'shape': ({shape}), }}"
    );
    let len = (10 + text.len() + 1).next_multiple_of(64) - 10;
    Ok([
        MAGIC,
        &[1, 0],
        &(len as u16).to_le_bytes(),
        format!("{text:width$}\n", width = len - 1).as_bytes(),
    ]
    .concat())
}
