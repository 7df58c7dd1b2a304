//! Copying a Fortran-ordered array into logical order, a box at a time, in a temporary file.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::sync::Arc;

use super::Storage;

/// A box is long enough along both ends of the shape for runs of this many elements.
const RUN: u64 = 2000;

/// One temporary file for all that is copied out of an input.
#[derive(Default)]
pub(super) struct Spool {
    file: Option<Arc<File>>,
    len: u64,
}

impl Spool {
    /// Room for `len` bytes, with the file positioned at its start.
    pub fn reserve(&mut self, len: u64) -> io::Result<(Arc<File>, u64)> {
        let file = self.file.take().map_or_else(|| tempfile::tempfile().map(Arc::new), Ok)?;
        let offset = (&*file).seek(SeekFrom::Start(self.len))?;
        self.len += len;
        Ok((self.file.insert(file).clone(), offset))
    }
}

/// The distance between neighbours along each axis, where `order` lists the axes from the fastest.
fn strides(shape: &[u64], order: &[usize]) -> Vec<u64> {
    let (mut strides, mut stride) = (vec![0; shape.len()], 1);
    for &axis in order {
        (strides[axis], stride) = (stride, stride * shape[axis]);
    }
    strides
}

/// Visits the offset of every point of a box along `axes`, the first of them fastest.
fn for_each_offset(
    extent: &[u64],
    strides: &[u64],
    axes: &[usize],
    base: u64,
    visit: &mut dyn FnMut(u64) -> io::Result<()>,
) -> io::Result<()> {
    let Some((&axis, faster)) = axes.split_last() else { return visit(base) };
    (0..extent[axis]).try_for_each(|step| {
        for_each_offset(extent, strides, faster, base + step * strides[axis], visit)
    })
}

/// Visits the start and the length of each contiguous run of a box in an array laid out in `order`.
fn for_each_run(
    shape: &[u64],
    origin: &[u64],
    extent: &[u64],
    order: &[usize],
    mut visit: impl FnMut(u64, usize) -> io::Result<()>,
) -> io::Result<()> {
    let strides = strides(shape, order);
    let merged = order
        .iter()
        .position(|&axis| extent[axis] < shape[axis])
        .map_or(order.len(), |partial| partial + 1);
    let len: u64 = order[..merged].iter().map(|&axis| extent[axis]).product();
    let base = origin.iter().zip(&strides).map(|(at, stride)| at * stride).sum();
    for_each_offset(extent, &strides, &order[merged..], base, &mut |start| {
        visit(start, len as usize)
    })
}

/// Reverses the axes of one box. It takes several neighbours along the first axis at a time, since
/// they share a cache line.
fn reorder<const ITEM: usize>(
    fortran: &[u8],
    extent: &[u64],
    logical: &mut [u8],
) -> io::Result<()> {
    let (from, to) = (fortran.as_chunks::<ITEM>().0, logical.as_chunks_mut::<ITEM>().0);
    let axes: Vec<usize> = (0..extent.len()).collect();
    let later: Vec<usize> = (1..extent.len()).rev().collect();
    let (rows, row_len) = (extent[0] as usize, from.len() / extent[0] as usize);
    let mut columns = Vec::with_capacity(row_len);
    for_each_offset(extent, &strides(extent, &axes), &later, 0, &mut |start| {
        columns.push(start as usize);
        Ok(())
    })?;
    for first in (0..rows).step_by(8) {
        for (column, &start) in columns.iter().enumerate() {
            for row in first..rows.min(first + 8) {
                to[row * row_len + column] = from[start + row];
            }
        }
    }
    Ok(())
}

pub(super) fn to_logical_order(
    source: &Storage,
    shape: &[u64],
    spool: &mut Spool,
) -> io::Result<Storage> {
    let item = source.bits as usize / 8;
    let longest_run = if item > 4 { RUN / 2 } else { RUN };
    let (file, offset) = spool.reserve(source.len(shape.iter().product()))?;
    let fortran: Vec<usize> = (0..shape.len()).collect();
    let logical: Vec<usize> = (0..shape.len()).rev().collect();

    let mut side = vec![1; shape.len()];
    for order in [&fortran, &logical] {
        order.iter().fold(1, |run, &axis| {
            side[axis] = side[axis].max(shape[axis].min(longest_run / run.min(longest_run)));
            run * side[axis]
        });
    }
    let boxes: Vec<u64> = shape.iter().zip(&side).map(|(len, side)| len.div_ceil(*side)).collect();
    let box_strides = strides(&boxes, &logical);
    let (mut read, mut ordered) = (Vec::new(), Vec::new());
    for number in 0..boxes.iter().product::<u64>() {
        let origin: Vec<u64> = fortran
            .iter()
            .map(|&axis| number / box_strides[axis] % boxes[axis] * side[axis])
            .collect();
        let extent: Vec<u64> =
            fortran.iter().map(|&axis| side[axis].min(shape[axis] - origin[axis])).collect();
        read.clear();
        for_each_run(shape, &origin, &extent, &fortran, |start, len| {
            let at = read.len();
            read.resize(at + len * item, 0);
            source.read_into(start, &mut read[at..])
        })?;

        ordered.resize(read.len(), 0);
        match item {
            1 => reorder::<1>(&read, &extent, &mut ordered),
            2 => reorder::<2>(&read, &extent, &mut ordered),
            4 => reorder::<4>(&read, &extent, &mut ordered),
            8 => reorder::<8>(&read, &extent, &mut ordered),
            16 => reorder::<16>(&read, &extent, &mut ordered),
            _ => Err(io::Error::other("Fortran order needs elements of 1, 2, 4, 8 or 16 bytes")),
        }?;

        let mut rest = &ordered[..];
        for_each_run(shape, &origin, &extent, &logical, |start, len| {
            (&*file).seek(SeekFrom::Start(offset + start * item as u64))?;
            (&*file).write_all(rest.split_off(..len * item).expect("the runs add up to the box"))
        })?;
    }
    Ok(Storage::new(file, offset, source.bits))
}
