//! Writing tensors, one after another, to the kind of file that a name's extension says.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::atomic::AtomicFile;
use super::{Kind, npy, safetensors};
use crate::format::Format;
use crate::tensor::{Dtype, Result, TensorError};
use crate::text::printable;

/// A tensor that is to be written.
pub(crate) struct Entry<'a> {
    pub name: &'a str,
    pub shape: &'a [u64],
    pub count: u64,
    pub dtype: Dtype,
    /// Per element.
    pub bits: u32,
}

impl Entry<'_> {
    pub(super) fn bytes(&self) -> u64 {
        (self.count * u64::from(self.bits)).div_ceil(8)
    }
}

enum Sink {
    Plain(BufWriter<File>),
    Zip(Box<ZipWriter<BufWriter<File>>>),
}

pub(crate) struct Writer {
    kind: Kind,
    path: PathBuf,
    file: AtomicFile,
    sink: Sink,
}

impl Writer {
    pub fn create(path: &Path, replace: bool) -> Result<Writer> {
        let create = || {
            let kind = Kind::by_extension(path).filter(|_| super::extension(path) != "json");
            let kind = kind.ok_or_else(|| {
                TensorError::new(
                    "the name must end in .safetensors, .npy, .npz, .bin, .raw or .txt",
                )
            })?;
            let file = AtomicFile::create(path, replace)?;
            let output = BufWriter::with_capacity(1 << 15, file.file.try_clone()?);
            let sink = if kind == Kind::Npz {
                Sink::Zip(Box::new(ZipWriter::new(output)))
            } else {
                Sink::Plain(output)
            };
            Ok(Writer { kind, path: path.to_owned(), file, sink })
        };
        create().map_err(|error| about(path, error))
    }

    /// Whether the file holds values as lines of text, not codes.
    pub fn is_text(&self) -> bool {
        self.kind == Kind::Text
    }

    pub fn keeps_metadata(&self) -> bool {
        self.kind == Kind::Safetensors
    }

    /// The bits that each element of `format` takes here.
    pub fn element_bits(&self, format: &Format) -> u32 {
        let packs = format.packs_in_bytes() && matches!(self.kind, Kind::Safetensors | Kind::Raw);
        if packs { format.width() } else { format.storage_bits().next_multiple_of(8) }
    }

    /// Writes what comes before all the entries.
    pub fn begin(&mut self, entries: &[Entry], metadata: &BTreeMap<String, String>) -> Result<()> {
        let data = if self.is_text() { 0 } else { entries.iter().map(Entry::bytes).sum() };
        self.file.reserve(data).map_err(|error| about(&self.path, error.into()))?;
        match self.kind {
            Kind::Safetensors => self.write(&safetensors::header(entries, metadata)?),
            Kind::Npz => Ok(()),
            _ if entries.len() == 1 => Ok(()),
            _ => Err(about(
                &self.path,
                TensorError::new(format_args!(
                    "this kind of file holds one tensor, not {}; pick one with --tensor, or write \
                     .safetensors or .npz",
                    entries.len()
                )),
            )),
        }
    }

    /// Writes what comes before one entry's data.
    pub fn begin_entry(&mut self, entry: &Entry) -> Result<()> {
        if let Sink::Zip(archive) = &mut self.sink {
            let options = SimpleFileOptions::default()
                .compression_method(CompressionMethod::Stored)
                .large_file(entry.bytes() >> 31 != 0);
            archive
                .start_file(format!("{}.npy", entry.name), options)
                .map_err(|error| about(&self.path, error.into()))?;
        }
        if matches!(self.kind, Kind::Npy | Kind::Npz) {
            self.write(&npy::header(entry)?)
        } else {
            Ok(())
        }
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let written = match &mut self.sink {
            Sink::Plain(output) => output.write_all(bytes),
            Sink::Zip(archive) => archive.write_all(bytes),
        };
        written.map_err(|error| about(&self.path, error.into()))
    }

    /// Until this succeeds, the file does not exist under its name.
    pub fn finish(self) -> Result<()> {
        let finish = || {
            match self.sink {
                Sink::Plain(mut output) => output.flush()?,
                Sink::Zip(archive) => archive.finish()?.flush()?,
            }
            Ok(self.file.publish()?)
        };
        finish().map_err(|error| about(&self.path, error))
    }
}

fn about(path: &Path, error: TensorError) -> TensorError {
    error.about(format_args!("cannot write {}", printable(&path.to_string_lossy())))
}
