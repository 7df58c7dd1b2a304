//! safetensors: eight bytes of length, a JSON header, and the data.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use safetensors::Dtype as Stored;
use safetensors::tensor::{Metadata, TensorInfo};
use serde::de::{Deserializer as _, MapAccess, Visitor};

use super::storage::read_at;
use super::{Entry, Kind, Storage, TensorFile};
use crate::tensor::{Dtype, Result, Tensor, TensorError};
use crate::text::{printable, quote};

/// Room for about 200,000 tensors.
const MAX_HEADER: u64 = 24 << 20;
const METADATA: &str = "__metadata__";

const FORMATS: [(Stored, &str); 20] = [
    (Stored::F64, "f64"),
    (Stored::F32, "f32"),
    (Stored::BF16, "bf16"),
    (Stored::F16, "f16"),
    (Stored::F8_E5M2, "e5m2"),
    (Stored::F8_E4M3, "e4m3fn"),
    (Stored::F8_E4M3FNUZ, "e4m3fnuz"),
    (Stored::F8_E5M2FNUZ, "e5m2fnuz"),
    (Stored::F8_E8M0, "e8m0"),
    (Stored::F6_E3M2, "e3m2"),
    (Stored::F6_E2M3, "e2m3"),
    (Stored::F4, "e2m1"),
    (Stored::I64, "int64"),
    (Stored::U64, "uint64"),
    (Stored::I32, "int32"),
    (Stored::U32, "uint32"),
    (Stored::I16, "int16"),
    (Stored::U16, "uint16"),
    (Stored::I8, "int8"),
    (Stored::U8, "uint8"),
];

/// The header with every entry kept, where a map would hide a duplicate name.
#[derive(Default)]
struct Header {
    metadata: BTreeMap<String, String>,
    tensors: Vec<(String, TensorInfo)>,
}

impl<'de> Visitor<'de> for Header {
    type Value = Header;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("an object of tensors")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> std::result::Result<Header, A::Error> {
        while let Some(name) = map.next_key::<String>()? {
            match name == METADATA {
                true => self.metadata = map.next_value::<Option<_>>()?.unwrap_or_default(),
                false => self.tensors.push((name, map.next_value()?)),
            }
        }
        Ok(self)
    }
}

fn invalid(why: impl ToString) -> TensorError {
    let why: String = why.to_string().chars().take(300).collect();
    TensorError::new(format_args!("the safetensors header is not valid: {}", printable(&why)))
}

pub(super) fn read(file: &Arc<File>, into: &mut TensorFile) -> Result<()> {
    let (mut prefix, file_len) = ([0; 8], file.metadata()?.len());
    read_at(file, &mut prefix, 0)?;
    let header_len = u64::from_le_bytes(prefix);
    if &prefix == b"version " {
        return Err(TensorError::new(
            "this is a Git LFS pointer, not the data; run `git lfs pull`",
        ));
    }
    if header_len > file_len - 8 || header_len > MAX_HEADER {
        let limit = if header_len > file_len - 8 {
            "the file has, so it is truncated or no safetensors file"
        } else {
            "the limit of 24 MiB"
        };
        return Err(TensorError::new(format_args!(
            "the header claims {header_len} bytes, more than {limit}"
        )));
    }
    let mut text = vec![0; header_len as usize];
    read_at(file, &mut text, 8)?;
    let mut json = serde_json::Deserializer::from_slice(&text);
    let mut header = json
        .deserialize_map(Header::default())
        .and_then(|header| json.end().map(|()| header))
        .map_err(invalid)?;
    header.tensors.sort_by_key(|(_, info)| info.data_offsets);

    // The library checks that sizes match shapes, and that the data has no gap and no overlap.
    let numbered = header
        .tensors
        .iter()
        .enumerate()
        .map(|(i, (name, info))| (format!("{name} (#{i})"), info.clone()));
    let (claimed, present) = (
        Metadata::new(None, numbered.collect()).map_err(invalid)?.data_len() as u64,
        file_len - 8 - header_len,
    );
    if claimed != present {
        let verdict = if claimed > present { "is truncated" } else { "is too long" };
        return Err(TensorError::new(format_args!(
            "the file {verdict}: its header describes {claimed} bytes of data, and it has \
             {present}"
        )));
    }
    into.metadata.append(&mut header.metadata);
    for (name, info) in header.tensors {
        let dtype = match FORMATS.iter().find(|pair| pair.0 == info.dtype) {
            Some((_, format)) => Dtype::named(format),
            None if info.dtype == Stored::BOOL => Dtype::Bool,
            None if info.dtype == Stored::C64 => Dtype::Complex,
            None => Dtype::Untyped(info.dtype.to_string()),
        };
        let storage = Storage::new(
            file.clone(),
            8 + header_len + info.data_offsets.0 as u64,
            info.dtype.bitsize() as u32,
        );
        into.add(Tensor::new(
            name,
            info.shape.iter().map(|&len| len as u64).collect(),
            dtype,
            storage,
        ));
    }
    Ok(())
}

/// Reads the shards that a folder's index lists or, without one, all its safetensors files.
pub(super) fn read_shards(folder: &Path, into: &mut TensorFile) -> Result<()> {
    let files = folder
        .read_dir()?
        .map(|entry| Ok(entry?.path()))
        .collect::<std::io::Result<Vec<PathBuf>>>()?;
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let visible = || files.iter().filter(|path| !name(path).starts_with('.'));
    let mut shards: Vec<PathBuf> = match visible()
        .filter(|path| name(path).ends_with(".safetensors.index.json"))
        .collect::<Vec<_>>()[..]
    {
        [index] => listed_shards(index)
            .map_err(|error| error.about(printable(&name(index))))?
            .map(|shard| folder.join(shard))
            .collect(),
        _ => visible()
            .filter(|path| Kind::by_extension(path) == Some(Kind::Safetensors))
            .cloned()
            .collect(),
    };
    shards.sort();
    shards.dedup();
    if shards.is_empty() {
        return Err(TensorError::new("this folder has no .safetensors file"));
    }
    shards.iter().try_for_each(|shard| {
        let opened = File::open(shard).map_err(TensorError::from);
        opened
            .and_then(|file| read(&Arc::new(file), into))
            .map_err(|error| error.about(printable(&name(shard))))
    })
}

fn listed_shards(index: &Path) -> Result<impl Iterator<Item = std::ffi::OsString> + use<>> {
    let text = std::io::BufReader::new(std::io::Read::take(File::open(index)?, MAX_HEADER));
    let index: serde_json::Value = serde_json::from_reader(text).map_err(TensorError::new)?;
    let shards =
        index["weight_map"].as_object().ok_or_else(|| TensorError::new("it has no weight_map"))?;
    Ok(shards
        .values()
        .filter_map(|shard| Some(Path::new(shard.as_str()?).file_name()?.to_owned()))
        .collect::<Vec<_>>()
        .into_iter())
}

/// The dtype that an entry is written as. torch has no 6-bit one, and holds fp4 in pairs along the
/// last axis.
fn stored_dtype(entry: &Entry) -> Result<Stored> {
    let known = |name: &str| {
        FORMATS.iter().find(|pair| pair.1 == name && pair.0.bitsize() != 6).map(|pair| pair.0)
    };
    let dtype = match &entry.dtype {
        Dtype::Bool => Some(Stored::BOOL),
        Dtype::Complex => (entry.bits == 64).then_some(Stored::C64),
        Dtype::Number(format) => {
            known(if format.container_shift() == 0 { &format.name } else { "f32" })
        }
        _ => None,
    };
    match dtype {
        Some(Stored::F4) if entry.shape.last().is_none_or(|len| len % 2 == 1) => {
            Err(TensorError::new(format_args!(
                "tensor {} has an odd last axis, and safetensors holds e2m1 in pairs; use --store \
                 f16",
                quote(entry.name)
            )))
        }
        Some(dtype) if entry.name != METADATA => Ok(dtype),
        Some(_) => Err(TensorError::new(format_args!("safetensors reserves the name {METADATA}"))),
        None => Err(TensorError::new(format_args!(
            "safetensors has no type for {} that torch loads; use --store f32, or write .npy or \
             .npz",
            entry.dtype
        ))),
    }
}

/// The length and the header, for data that follows in the order of `entries`.
pub(super) fn header(entries: &[Entry], metadata: &BTreeMap<String, String>) -> Result<Vec<u8>> {
    let (mut members, mut offset) = (Vec::new(), 0);
    let member = |name: &str, json: serde_json::Result<String>| {
        json.map(|json| format!("{}:{json}", serde_json::Value::from(name)))
            .map_err(TensorError::new)
    };
    if !metadata.is_empty() {
        members.push(member(METADATA, serde_json::to_string(metadata))?);
    }
    for entry in entries {
        let (shape, end) = (
            entry.shape.iter().map(|&len| len as usize).collect(),
            offset + entry.bytes() as usize,
        );
        members.push(member(
            entry.name,
            serde_json::to_string(&TensorInfo {
                dtype: stored_dtype(entry)?,
                shape,
                data_offsets: (offset, end),
            }),
        )?);
        offset = end;
    }
    let mut json = format!("{{{}}}", members.join(",")).into_bytes();
    json.resize(json.len().next_multiple_of(8), b' ');
    Ok([&(json.len() as u64).to_le_bytes()[..], &json].concat())
}
