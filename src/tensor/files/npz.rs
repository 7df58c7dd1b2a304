//! NumPy's `.npz`: a zip archive of `.npy` files.

use std::fs::File;
use std::io::{self, Read};
use std::sync::Arc;

use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use super::npy::Header;
use super::storage::read_at;
use super::transpose::Spool;
use super::{OpenOptions, TensorFile};
use crate::tensor::{Result, TensorError};
use crate::text::quote;

impl From<ZipError> for TensorError {
    fn from(error: ZipError) -> TensorError {
        match error {
            ZipError::Io(error) => error.into(),
            error => {
                TensorError::new(format_args!("the .npz archive is truncated or damaged: {error}"))
            }
        }
    }
}

pub(super) fn read(file: &Arc<File>, options: &OpenOptions, into: &mut TensorFile) -> Result<()> {
    let mut archive = ZipArchive::new(io::BufReader::with_capacity(1 << 12, &**file))?;
    if directory_entries(file, archive.central_directory_start())? > archive.len() {
        return Err(TensorError::new(
            "duplicate name: two arrays in the archive are called the same",
        ));
    }
    let mut spool = Spool::default();
    for index in 0..archive.len() {
        let mut member = archive.by_index(index)?;
        let path = member.name()?.into_owned();
        let name = path.strip_suffix(".npy").ok_or_else(|| {
            TensorError::new(format_args!(
                "the archive holds {}, which is no .npy file",
                quote(&path)
            ))
        })?;
        if !options.selects(name) {
            into.names.push(name.into());
            continue;
        }
        let in_place =
            member.data_start().filter(|_| member.compression() == CompressionMethod::Stored);
        let size = member.size();
        let tensor = Header::read(&mut member, size).and_then(|header| {
            // Reading a member to its end checks its checksum.
            let mut data = io::BufReader::with_capacity(1 << 18, member.take(header.data_len + 1));
            let (source, offset, len) = match in_place {
                Some(start) => {
                    (file.clone(), start + header.len, io::copy(&mut data, &mut io::sink())?)
                }
                None => {
                    let (copy, offset) = spool.reserve(header.data_len)?;
                    let len = io::copy(&mut data, &mut &*copy)?;
                    (copy, offset, len)
                }
            };
            if len != header.data_len {
                return Err(TensorError::new("its data is not as long as the archive says"));
            }
            header.tensor(name.into(), &source, offset, &mut spool)
        });
        into.add(tensor.map_err(|error| error.about(format_args!("tensor {}", quote(name))))?);
    }
    Ok(())
}

/// Counts the records of the central directory, where the zip crate keeps only the last of each
/// name.
fn directory_entries(file: &File, mut offset: u64) -> io::Result<usize> {
    let (mut record, mut count, len) = ([0; 46], 0, file.metadata()?.len());
    while offset + 46 <= len
        && read_at(file, &mut record, offset).map(|()| record.starts_with(b"PK\x01\x02"))?
    {
        let variable =
            [28, 30, 32].map(|at| u64::from(u16::from_le_bytes([record[at], record[at + 1]])));
        offset += 46 + variable.iter().sum::<u64>();
        count += 1;
    }
    Ok(count)
}
