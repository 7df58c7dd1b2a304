//! Text as a tensor: its values are checked once and copied, one a line, to a temporary file.

use std::fs::File;
use std::io::{BufWriter, Seek, Write};
use std::sync::Arc;

use super::storage::TEXT_STRIDE;
use super::{OpenOptions, Storage};
use crate::convert::Plan;
use crate::format::Packing;
use crate::number::{is_hex_integer, print};
use crate::stream::{Batch, Grouping, Reader, Token};
use crate::tensor::{Dtype, Result, Tensor, TensorError};
use crate::text::quote;

pub(super) fn read(mut file: &File, name: String, options: &OpenOptions) -> Result<Tensor> {
    file.rewind()?;
    let mut reader = Reader::new(file, options.syntax.clone(), Grouping::Count(1));
    let mut copy = BufWriter::with_capacity(1 << 16, tempfile::tempfile()?);
    let from =
        options.from.as_ref().map(|format| (Plan::nearest(format.clone()), Packing::of(format)));
    let (mut batch, mut item) = (Batch::default(), Vec::new());
    let (mut count, mut written, mut line_offsets) = (0, 0, Vec::new());
    while reader.next(&mut batch, 1 << 18) {
        for &token in &batch.tokens {
            item.clear();
            write_item(&batch, token, options, from.as_ref(), &mut item)
                .map_err(|why| TensorError::new(format_args!("line {}: {why}", token.line)))?;
            if count % TEXT_STRIDE == 0 {
                line_offsets.push(written);
            }
            copy.write_all(&item)?;
            (count, written) = (count + 1, written + item.len() as u64);
        }
        batch.error.take().map_or(Ok(()), |error| Err(TensorError::new(error)))?;
    }
    line_offsets.push(written);
    let copy = Arc::new(copy.into_inner().map_err(|error| error.into_error())?);
    Ok(match from {
        Some((_, packing)) => Tensor::new(
            name,
            vec![count],
            Dtype::Untyped("text".into()),
            Storage::new(copy, 0, 8 * packing.bytes as u32),
        ),
        None => Tensor::new(
            name,
            vec![count],
            Dtype::Text,
            Storage { line_offsets, ..Storage::new(copy, 0, 0) },
        ),
    })
}

/// Writes the token as a code if its format is named, and otherwise as a line.
fn write_item(
    batch: &Batch,
    token: Token,
    options: &OpenOptions,
    from: Option<&(Plan, Packing)>,
    out: &mut Vec<u8>,
) -> std::result::Result<(), String> {
    let text = batch.text_of(token)?;
    let value = options.notation.quick(batch, token).map(Ok).unwrap_or_else(|| {
        match String::from_utf8_lossy(text) {
            text if is_hex_integer(&text) => Err(format!(
                "{} looks like a bit pattern; turn bits into values with `numbits decode` first",
                quote(&*text)
            )),
            text => options.notation.parse(&text).and_then(|value| match value.ratio() {
                Some(exact) if exact.is_far() => {
                    Err(format!("{} is too large or too small to compute with", quote(&*text)))
                }
                _ => Ok(value),
            }),
        }
    })?;
    match from {
        Some((plan, packing)) => packing.write(
            out,
            packing.word([plan.encode(&value, 0).map_err(|error| error.to_string())?.code]),
        ),
        None if options.notation.decimal_comma => print::exact(out, &value),
        None => out.extend_from_slice(text),
    }
    out.extend(from.is_none().then_some(b'\n'));
    Ok(())
}
