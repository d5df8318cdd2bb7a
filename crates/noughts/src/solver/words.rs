//! The body of a checkpoint.

use std::io::{self, Read, Write};

use super::state::Key;

/// A stream of words, and the checksum of those so far.
pub(super) struct Words<S> {
    stream: S,
    pub checksum: Key,
}

impl<S> Words<S> {
    pub fn new(stream: S) -> Self {
        Words { stream, checksum: Key::SEED }
    }
}

impl Words<&mut dyn Write> {
    pub fn write(&mut self, words: &[u64]) -> io::Result<()> {
        words.iter().try_for_each(|&word| {
            self.checksum = self.checksum.mixed(word, 0);
            self.stream.write_all(&word.to_le_bytes())
        })
    }

    /// With its length first.
    pub fn write_list(&mut self, words: &[u64]) -> io::Result<()> {
        self.write(&[words.len() as u64])?;
        self.write(words)
    }

    /// With its length first, and zeros to fill the last word.
    pub fn write_bytes(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.write(&[bytes.len() as u64])?;
        bytes.chunks(8).try_for_each(|chunk| {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.write(&[u64::from_le_bytes(word)])
        })
    }
}

impl Words<&mut dyn Read> {
    pub fn read<const COUNT: usize>(&mut self) -> io::Result<[u64; COUNT]> {
        let mut bytes = [[0; 8]; COUNT];
        self.stream.read_exact(bytes.as_flattened_mut())?;
        let words = bytes.map(u64::from_le_bytes);
        self.checksum = words.iter().fold(self.checksum, |sum, &word| sum.mixed(word, 0));
        Ok(words)
    }

    pub fn read_bytes(&mut self) -> io::Result<Vec<u8>> {
        let ([length], mut bytes) = (self.read()?, Vec::new());
        for _ in 0..length.div_ceil(8) {
            bytes.extend(self.read().map(|[word]| word.to_le_bytes())?);
        }
        bytes.truncate(length as usize);
        Ok(bytes)
    }

    pub fn read_list(&mut self) -> io::Result<Vec<u64>> {
        let [length] = self.read()?;
        (0..length).map(|_| self.read().map(|[word]| word)).collect()
    }
}
