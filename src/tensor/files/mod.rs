//! The kinds of tensor file, and how one is opened.

mod atomic;
pub(crate) mod npy;
mod npz;
mod safetensors;
mod storage;
mod text;
mod transpose;
mod writer;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

pub(super) use storage::Storage;
pub(super) use writer::{Entry, Writer};

use super::{Dtype, Result, Tensor, TensorError};
use crate::format::{Format, Packing};
use crate::stream::{Notation, Syntax};
use crate::text::{count, list, printable, quote, suggest};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Safetensors,
    Npy,
    Npz,
    Raw,
    Text,
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

impl Kind {
    fn by_extension(path: &Path) -> Option<Kind> {
        Some(match &*extension(path) {
            "safetensors" => Kind::Safetensors,
            "npy" => Kind::Npy,
            "npz" => Kind::Npz,
            "bin" | "raw" => Kind::Raw,
            "txt" | "csv" | "tsv" | "json" => Kind::Text,
            _ => return None,
        })
    }

    /// For a file whose name does not tell.
    fn by_content(file: &File, has_format: bool) -> Result<Kind> {
        let mut start = [0; 512];
        let start = &mut start[..file.metadata()?.len().min(512) as usize];
        storage::read_at(file, start, 0)?;
        let is_list = start.contains(&b'\n')
            && start.iter().all(|byte| b"0123456789+-.eE, \t\r\n".contains(byte));
        Ok(match &*start {
            [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => Kind::Npy,
            [b'P', b'K', 3, 4, ..] => Kind::Npz,
            [_, _, _, _, 0, 0, 0, 0, b'{', b'"', ..] => Kind::Safetensors,
            _ if has_format && is_list => {
                return Err(TensorError::new(
                    "this could be text or raw data; end its name in .txt or .bin",
                ));
            }
            _ if has_format => Kind::Raw,
            _ => Kind::Text,
        })
    }
}

/// How to read a file, and which of its tensors.
#[derive(Clone, Debug)]
pub(crate) struct OpenOptions {
    /// The format of raw data, of untyped arrays, of text, and of the bits in integer tensors.
    pub from: Option<Format>,
    /// The format of raw data and of untyped arrays, if `from` names none.
    pub fallback: Option<Format>,
    pub big_endian: bool,
    /// Tensors that match any of these; all, if there are none.
    pub patterns: Vec<glob::Pattern>,
    pub syntax: Syntax,
    pub notation: Notation,
}

impl OpenOptions {
    fn selects(&self, name: &str) -> bool {
        self.patterns.is_empty()
            || self.patterns.iter().any(|pattern| pattern.matches(name) || pattern.as_str() == name)
    }

    fn untyped_format(&self) -> Option<&Format> {
        self.from.as_ref().or(self.fallback.as_ref())
    }
}

#[derive(Debug, Default)]
pub(crate) struct TensorFile {
    /// The selected tensors, in the order of their data.
    pub tensors: Vec<Tensor>,
    pub metadata: BTreeMap<String, String>,
    /// The names of all tensors, selected or not.
    names: Vec<String>,
    /// Whether `from` says anything about this file.
    pub uses_from: bool,
    pub is_raw: bool,
    pub is_text: bool,
}

impl TensorFile {
    /// Opens a file, a folder of safetensors shards, or standard input for `-`.
    pub fn open(path: &Path, options: &OpenOptions) -> Result<TensorFile> {
        let mut file = TensorFile::default();
        let opened = file.read(path, options).and_then(|()| file.finish(options));
        opened.map(|()| file).map_err(|error| error.about(printable(&path.to_string_lossy())))
    }

    fn read(&mut self, path: &Path, options: &OpenOptions) -> Result<()> {
        if path.is_dir() {
            return safetensors::read_shards(path, self);
        }
        if ["pt", "pth", "ckpt", "gguf", "onnx", "h5", "pkl"].contains(&&*extension(path)) {
            return Err(TensorError::new(
                "this kind of file cannot be read; save it as .safetensors, .npy or .npz",
            ));
        }
        let file = Arc::new(seekable(path)?);
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let kind = Kind::by_extension(path)
            .map_or_else(|| Kind::by_content(&file, options.untyped_format().is_some()), Ok)?;
        (self.is_raw, self.is_text) = (kind == Kind::Raw, kind == Kind::Text);
        let tensor = match kind {
            Kind::Safetensors => return safetensors::read(&file, self),
            Kind::Npz => return npz::read(&file, options, self),
            Kind::Npy => npy::read(&file, stem)?,
            Kind::Raw => raw(file, stem, options)?,
            Kind::Text => text::read(&file, stem, options)?,
        };
        self.add(tensor);
        Ok(())
    }

    pub fn is_single(&self) -> bool {
        self.tensors.len() == 1
    }

    fn add(&mut self, tensor: Tensor) {
        self.names.push(tensor.name.clone());
        self.tensors.push(tensor);
    }

    /// Checks the names, selects tensors, and settles their formats.
    fn finish(&mut self, options: &OpenOptions) -> Result<()> {
        self.names.sort_unstable();
        if let Some(pair) = self.names.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(TensorError::new(format_args!(
                "duplicate name: two tensors are called {}",
                quote(&pair[0])
            )));
        }
        let matches_nothing = |pattern: &&glob::Pattern| {
            !self.names.iter().any(|name| pattern.matches(name) || pattern.as_str() == name)
        };
        if let Some(pattern) = options.patterns.iter().find(matches_nothing) {
            let hint = suggest(pattern.as_str(), &self.names);
            let names = list(self.names.iter().take(4).map(quote));
            return Err(TensorError::new(format_args!(
                "no tensor matches {}{hint}; the names include {names}",
                quote(pattern.as_str())
            )));
        }
        self.tensors.retain(|tensor| options.selects(&tensor.name));
        for tensor in &mut self.tensors {
            tensor.ordinal = self.names.partition_point(|name| *name < tensor.name) as u64;
            settle_format(tensor, options).map_err(|error| error.about(tensor.label()))?;
            self.uses_from |=
                options.from.is_some() && tensor.dtype.format() == options.from.as_ref();
        }
        Ok(())
    }
}

/// The file itself, or a copy of what a pipe holds.
fn seekable(path: &Path) -> io::Result<File> {
    let mut input: Box<dyn Read> = match (path == Path::new("-")).then(io::stdin) {
        Some(stdin) => Box::new(stdin),
        None => match File::open(path)? {
            file if file.metadata()?.is_file() => return Ok(file),
            file if io::Seek::stream_position(&mut &file).is_ok() => {
                return Err(io::Error::other("this is a device, not a file"));
            }
            pipe => Box::new(pipe),
        },
    };
    let mut copy = tempfile::tempfile()?;
    io::copy(&mut input, &mut copy)?;
    io::Seek::rewind(&mut copy)?;
    Ok(copy)
}

fn raw(file: Arc<File>, name: String, options: &OpenOptions) -> Result<Tensor> {
    let format = options.untyped_format().ok_or_else(|| {
        TensorError::new("raw data does not record its format; name it, as in --from f32")
    })?;
    let (packing, len) = (Packing::of(format), file.metadata()?.len());
    let (size, left) = (packing.bytes as u64, len % packing.bytes as u64);
    if left != 0 {
        return Err(TensorError::new(format_args!(
            "{} left over after the last whole {size}-byte {format}",
            count(left, "byte")
        )));
    }
    let storage = Storage {
        big_endian: options.big_endian,
        ..Storage::new(file, 0, (8 * packing.bytes / packing.lanes) as u32)
    };
    Ok(Tensor::new(
        name,
        vec![len / size * packing.lanes as u64],
        Dtype::Untyped("raw".into()),
        storage,
    ))
}

/// Gives `--from`'s format to a tensor that records none, or that keeps bits in integers of the
/// same size.
fn settle_format(tensor: &mut Tensor, options: &OpenOptions) -> Result<()> {
    let fits = |format: &&Format| {
        // NumPy pads x87's 80 bits to 128.
        let is_padded = format.is("f80") && tensor.storage.bits == 128;
        format.storage_bits().next_multiple_of(8) == tensor.storage.bits.next_multiple_of(8)
            || is_padded
    };
    let format = match (&tensor.dtype, options.untyped_format()) {
        (Dtype::Untyped(description), format) => format.filter(fits).ok_or_else(|| {
            let example = if tensor.storage.bits == 8 { "e4m3fn" } else { "bf16" };
            TensorError::new(format_args!(
                "its type {} does not say which {}-bit format it holds; name one of that size, as in --from {example}",
                quote(description), tensor.storage.bits
            ))
        })?,
        (Dtype::Number(own), _) if let Some(from) = options.from.as_ref().filter(fits) && (own.float().is_none() || own.name == from.name) => from,
        _ => return Ok(()),
    };
    (tensor.dtype, tensor.is_weights) = (Dtype::Number(Box::new(format.clone())), true);
    Ok(())
}
