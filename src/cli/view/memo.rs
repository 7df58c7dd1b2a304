//! The text of a narrow format's fields, made once for each code that comes up.

use super::MemoKey;

/// Limits on what one thread remembers.
const MAX_SLOTS: usize = 1 << MemoKey::MAX_BITS;
const MAX_TEXT: usize = 1 << 22;
/// Short texts are copied at this fixed length, which needs no loop.
const STRIDE: usize = 32;

#[derive(Default)]
pub struct Memo {
    /// For each format and column, a slot for each code: where its text starts × 256, plus its
    /// length, plus 1.
    tables: Vec<Vec<u32>>,
    slots: usize,
    /// Always followed by [`STRIDE`] spare bytes.
    text: Vec<u8>,
}

/// Appends the text of `slot`, and says whether it has one.
#[inline(always)]
fn copy(text: &[u8], slot: Option<&u32>, out: &mut Vec<u8>) -> bool {
    let Some(slot) = slot.and_then(|slot| slot.checked_sub(1)) else { return false };
    let (start, len) = (slot as usize >> 8, slot as usize & 0xff);
    if len <= STRIDE {
        let end = out.len() + len;
        out.extend_from_slice(&text[start..start + STRIDE]);
        out.truncate(end);
    } else {
        out.extend_from_slice(&text[start..start + len]);
    }
    true
}

impl Memo {
    /// Appends the text of each code until one is not known, and returns how many were.
    #[inline(always)]
    pub fn recall(&self, table: usize, codes: &[u32], out: &mut Vec<u8>) -> usize {
        let (slots, mut local) =
            (self.tables.get(table).map_or(&[][..], Vec::as_slice), std::mem::take(out));
        let known = codes
            .iter()
            .take_while(|&&code| copy(&self.text, slots.get(code as usize), &mut local))
            .count();
        *out = local;
        known
    }

    #[cold]
    pub fn remember(&mut self, table: usize, key: MemoKey, text: &[u8]) {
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
