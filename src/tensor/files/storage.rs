//! Where a tensor's elements lie. Reads are by position, so threads share a file, and one that
//! shrinks gives an error rather than a signal.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::sync::Arc;

/// Text is indexed at every this many values.
pub(super) const TEXT_STRIDE: u64 = 1024;

/// Elements in logical order, from `offset` on.
#[derive(Clone, Debug)]
pub(crate) struct Storage {
    pub(super) file: Arc<File>,
    pub(super) offset: u64,
    /// Per element. Those under a byte are packed from the low bits up.
    pub bits: u32,
    pub big_endian: bool,
    /// For text, one value a line: where each stride starts, and where the last one ends.
    pub(super) line_offsets: Vec<u64>,
}

pub(super) fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::FileExt::read_exact_at(file, buffer, offset);
    #[cfg(windows)]
    return match std::os::windows::fs::FileExt::seek_read(file, buffer, offset)? == buffer.len() {
        true => Ok(()),
        false => Err(io::ErrorKind::UnexpectedEof.into()),
    };
}

impl Storage {
    pub(super) fn new(file: Arc<File>, offset: u64, bits: u32) -> Storage {
        Storage { file, offset, bits, big_endian: false, line_offsets: Vec::new() }
    }

    /// The bytes that `count` elements take.
    pub fn len(&self, count: u64) -> u64 {
        self.line_offsets.last().copied().unwrap_or((count * u64::from(self.bits)).div_ceil(8))
    }

    /// Fills `buffer` from the byte that holds element `first`, with each element little-endian.
    pub fn read_into(&self, first: u64, buffer: &mut [u8]) -> io::Result<()> {
        read_at(&self.file, buffer, self.offset + first * u64::from(self.bits) / 8)?;
        match (self.big_endian, self.bits) {
            (false, _) | (_, ..=8) => {}
            (_, 16) => buffer
                .as_chunks_mut()
                .0
                .iter_mut()
                .for_each(|x| *x = u16::from_be_bytes(*x).to_le_bytes()),
            (_, 32) => buffer
                .as_chunks_mut()
                .0
                .iter_mut()
                .for_each(|x| *x = u32::from_be_bytes(*x).to_le_bytes()),
            (_, 64) => buffer
                .as_chunks_mut()
                .0
                .iter_mut()
                .for_each(|x| *x = u64::from_be_bytes(*x).to_le_bytes()),
            (_, bits) => buffer.chunks_exact_mut(bits as usize / 8).for_each(<[u8]>::reverse),
        }
        Ok(())
    }

    /// Reads the bytes that hold the elements in `range`.
    pub fn read(&self, range: &Range<u64>, buffer: &mut Vec<u8>) -> io::Result<()> {
        let bits = u64::from(self.bits);
        buffer.resize(((range.end * bits).div_ceil(8) - range.start * bits / 8) as usize, 0);
        self.read_into(range.start, buffer)
    }

    /// Calls `each` with the text of every value in `range`.
    pub fn read_lines(&self, range: &Range<u64>, mut each: impl FnMut(&str)) -> io::Result<()> {
        let first = range.start / TEXT_STRIDE;
        let mut file =
            At { file: &self.file, offset: self.line_offsets[first as usize], end: self.len(0) };
        let (mut lines, mut line) =
            (io::BufReader::with_capacity(1 << 16, &mut file), String::new());
        for index in first * TEXT_STRIDE..range.end {
            line.clear();
            io::BufRead::read_line(&mut lines, &mut line)?;
            if index >= range.start {
                each(line.trim_end());
            }
        }
        Ok(())
    }
}

/// A reader with a position of its own.
struct At<'a> {
    file: &'a File,
    offset: u64,
    end: u64,
}

impl io::Read for At<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = (self.end - self.offset).min(buffer.len() as u64) as usize;
        read_at(self.file, &mut buffer[..len], self.offset)?;
        self.offset += len as u64;
        Ok(len)
    }
}
