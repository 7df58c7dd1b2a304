//! The text of a narrow format's fields, made once for each code that comes up.

use super::MemoKey;

/// Limits on what one thread remembers.
const MAX_SLOTS: usize = 1 << 19;
const MAX_TEXT: usize = 1 << 22;
/// Short texts are copied at this fixed length, which needs no loop.
const STRIDE: usize = 32;

#[derive(Default)]
pub struct Memo {
    /// For each format and column, a slot for each code: where its text starts × 256, plus its length, plus 1.
    tables: Vec<Vec<u32>>,
    slots: usize,
    /// Always followed by [`STRIDE`] spare bytes.
    text: Vec<u8>,
}

impl Memo {
    /// Appends what `write` would, without calling it if that is known.
    #[inline(always)]
    pub fn write(
        &mut self,
        table: usize,
        key: MemoKey,
        out: &mut Vec<u8>,
        write: impl FnOnce(&mut Vec<u8>),
    ) {
        let Some(slot) = self
            .tables
            .get(table)
            .and_then(|table| table.get(key.code))
            .and_then(|slot| slot.checked_sub(1))
        else {
            let start = out.len();
            write(out);
            return self.remember(table, key, &out[start..]);
        };
        let (start, len) = (slot as usize >> 8, slot as usize & 0xff);
        if len <= STRIDE {
            let end = out.len() + len;
            out.extend_from_slice(&self.text[start..start + STRIDE]);
            out.truncate(end);
        } else {
            out.extend_from_slice(&self.text[start..start + len]);
        }
    }

    #[cold]
    fn remember(&mut self, table: usize, key: MemoKey, text: &[u8]) {
        self.tables.resize(self.tables.len().max(table + 1), Vec::new());
        if self.tables[table].is_empty() && self.slots + (1 << key.bits) <= MAX_SLOTS {
            self.tables[table] = vec![0; 1 << key.bits];
            self.slots += 1 << key.bits;
        }
        if let Some(slot) = self.tables[table]
            .get_mut(key.code)
            .filter(|_| text.len() < 0xff && self.text.len() < MAX_TEXT)
        {
            self.text.truncate(self.text.len().saturating_sub(STRIDE));
            *slot = (self.text.len() << 8 | text.len()) as u32 + 1;
            self.text.extend_from_slice(text);
            self.text.extend_from_slice(&[0; STRIDE]);
        }
    }
}
