//! The transposition table: what is known about states, shared between threads without locks.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::proof::zones::Zones;
use super::state::Key;
use super::value::{Open, Proof, ProofNumbers, Value};
use crate::rules::bits::Bits;

/// The second word of the key is stored mixed with the rest, so a slot that two threads wrote at
/// once matches no key.
struct Slot<const N: usize> {
    key: [AtomicU64; 2],
    /// 0 in an unused slot. From the top: the work done, whether it is proved, and the move or the
    /// two numbers.
    header: AtomicU64,
    /// The zones, or the moves that have been tried and the share that is done.
    body: [[AtomicU64; N]; 2],
}

type Body<const N: usize> = [[u64; N]; 2];
/// A slot's key, header and body.
type Entry<const N: usize> = (Key, u64, Body<N>);

/// A proof number is kept as the top 24 bits of a positive `f32`.
const NUMBER_BITS: u32 = 24;
const PROVED: u64 = 1 << (2 * NUMBER_BITS);
const WORK_SHIFT: u32 = 2 * NUMBER_BITS + 1;
const NO_MOVE: u16 = u16::MAX;
const WAYS: usize = 3;

#[repr(align(64))]
struct Bucket<const N: usize>([Slot<N>; WAYS]);

pub(super) struct TranspositionTable<const N: usize> {
    buckets: Vec<Bucket<N>>,
}

impl<const N: usize> Slot<N> {
    fn unused() -> Self {
        Slot {
            key: Default::default(),
            header: AtomicU64::new(0),
            body: [(); 2].map(|()| std::array::from_fn(|_| AtomicU64::new(0))),
        }
    }

    #[inline]
    fn read(&self) -> Entry<N> {
        let (header, body) = (
            self.header.load(Relaxed),
            self.body.each_ref().map(|set| set.each_ref().map(|word| word.load(Relaxed))),
        );
        (
            Key([self.key[0].load(Relaxed), self.key[1].load(Relaxed) ^ seal(header, body)]),
            header,
            body,
        )
    }

    #[inline]
    fn write(&self, key: Key, header: u64, body: Body<N>) {
        self.key[0].store(key.0[0], Relaxed);
        self.key[1].store(key.0[1] ^ seal(header, body), Relaxed);
        self.header.store(header, Relaxed);
        let words = self.body.as_flattened().iter().zip(body.as_flattened());
        words.for_each(|(slot, &word)| slot.store(word, Relaxed));
    }
}

#[inline]
fn seal<const N: usize>(header: u64, body: Body<N>) -> u64 {
    body.as_flattened()
        .iter()
        .fold(header, |seal, word| seal.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29) ^ word)
}

#[inline]
fn work_in(header: u64) -> f32 {
    f32::from_bits(((header >> WORK_SHIFT) as u32) << 16)
}

impl<const N: usize> TranspositionTable<N> {
    const SMALLEST: usize = 8;

    pub fn new() -> Self {
        TranspositionTable {
            buckets: (0..Self::SMALLEST)
                .map(|_| Bucket(std::array::from_fn(|_| Slot::unused())))
                .collect(),
        }
    }

    /// How many entries it takes before growing is worth while.
    pub fn room(&self) -> u64 {
        (self.buckets.len() * WAYS / 2) as u64
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.buckets[..])
    }

    /// The least limit under which it could grow to hold so many entries.
    pub fn bytes_for(entries: usize) -> usize {
        let buckets = entries.div_ceil(WAYS);
        if buckets <= Self::SMALLEST { 0 } else { buckets.div_ceil(4) * 5 * size_of::<Bucket<N>>() }
    }

    /// The next size, in buckets. The old and the new table together stay within the limit.
    pub fn next_size(&self, bytes: usize) -> Option<usize> {
        let mut size = bytes / size_of::<Bucket<N>>() / 5 * 4;
        while size / 4 >= 2 * self.buckets.len() {
            size /= 4;
        }
        (size >= 2 * self.buckets.len()
            && (size + self.buckets.len()) * size_of::<Bucket<N>>() <= bytes)
            .then_some(size)
    }

    /// Moves to a table of that size, unless memory runs out or `go_on` says to stop.
    pub fn grow(&mut self, size: usize, mut go_on: impl FnMut() -> bool) -> bool {
        const CHUNK: usize = 4096;
        let mut grown = TranspositionTable { buckets: Vec::new() };
        if grown.buckets.try_reserve_exact(size).is_err() {
            return false;
        }
        while grown.buckets.len() < size {
            let length = size.min(grown.buckets.len() + CHUNK);
            grown.buckets.resize_with(length, || Bucket(std::array::from_fn(|_| Slot::unused())));
            if length < size && !go_on() {
                return false;
            }
        }
        for chunk in self.buckets.chunks(CHUNK) {
            for (key, header, body) in chunk.iter().flat_map(|bucket| &bucket.0).map(Slot::read) {
                if header != 0 {
                    grown.slot_for(key).write(key, header, body);
                }
            }
            if chunk.len() == CHUNK && !go_on() {
                return false;
            }
        }
        *self = grown;
        true
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry<N>> {
        self.buckets.iter().flat_map(|bucket| &bucket.0).map(Slot::read).filter(|it| it.1 != 0)
    }

    /// Puts back one of the [entries](Self::entries) of another table, unless it is the cheapest here.
    pub fn restore(&self, (key, header, body): Entry<N>) {
        let slot = self.slot_for(key);
        if slot.header.load(Relaxed) < header {
            slot.write(key, header, body);
        }
    }

    #[inline]
    fn bucket(&self, key: Key) -> &[Slot<N>; WAYS] {
        &self.buckets[((u128::from(key.0[0]) * self.buckets.len() as u128) >> 64) as usize].0
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<Value<N>> {
        let slot = self.bucket(key).iter().find(|slot| slot.key[0].load(Relaxed) == key.0[0])?;
        let (found, header, body) = slot.read();
        let number =
            |shift: u32| f32::from_bits(((header >> shift) as u32) << (32 - NUMBER_BITS) >> 1);
        let [inner, outer] = body.map(Bits);
        (found == key && header != 0).then(|| match header & PROVED {
            0 => Value::Open(Open {
                numbers: ProofNumbers { proof: number(0), disproof: number(NUMBER_BITS) },
                tried: inner,
                done: f32::from_bits(outer.0[0] as u32),
            }),
            _ => Value::Proved(Proof {
                good_move: Some(header as u16).filter(|&bit| bit != NO_MOVE),
                zones: Zones { inner, outer },
            }),
        })
    }

    /// How many nodes have gone into a state, to about one part in a hundred.
    pub fn work(&self, key: Key) -> f32 {
        let (found, header, _) = self.slot_for(key).read();
        if found == key { work_in(header) } else { 0.0 }
    }

    /// Stores a value that took `work` more nodes, and says whether the key is new.
    #[inline]
    pub fn put(&self, key: Key, value: Value<N>, work: u64) -> bool {
        let slot = self.slot_for(key);
        let (old_key, old_header, _) = slot.read();
        let before = if old_key == key { old_header } else { 0 };
        let work =
            u64::from((work_in(before) + work.max(1) as i64 as f32).to_bits() >> 16) << WORK_SHIFT;
        match value {
            Value::Proved(Proof { good_move, zones }) => {
                let header = work | PROVED | u64::from(good_move.unwrap_or(NO_MOVE));
                slot.write(key, header, [zones.inner.0, zones.outer.0]);
            }
            // Another thread has proved it meanwhile.
            Value::Open(..) if before & PROVED != 0 => {}
            Value::Open(Open { numbers: ProofNumbers { proof, disproof }, tried, done }) => {
                let bits = |number: f32| u64::from(number.to_bits() >> (31 - NUMBER_BITS));
                slot.write(
                    key,
                    work | bits(disproof) << NUMBER_BITS | bits(proof),
                    [tried.0, [done.to_bits().into(); N]],
                );
            }
        }
        before == 0
    }

    /// The key's own slot, or else the one that would be cheapest to work out again.
    #[inline]
    fn slot_for(&self, key: Key) -> &Slot<N> {
        let bucket = self.bucket(key);
        bucket.iter().find(|slot| slot.key[0].load(Relaxed) == key.0[0]).unwrap_or_else(|| {
            bucket.iter().fold(&bucket[0], |least, slot| {
                if slot.header.load(Relaxed) < least.header.load(Relaxed) { slot } else { least }
            })
        })
    }
}
