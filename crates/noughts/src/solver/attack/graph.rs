//! The positions above the threat sequences, which all threads share.

use std::collections::HashMap;
use std::io::{self, Read, Write};

use super::book::Entry;
use super::choice::{Choice, Try};
use super::draft::Win;
use super::forecast::Forecast;
use super::siege::Siege;
use crate::rules::bits::Bits;
use crate::solver::proof::zones::Zones;
use crate::solver::state::{Key, Move, PASS};
use crate::solver::words::Words;

pub enum Status<const N: usize> {
    Won(Win<N>),
    /// The attacker is to move.
    Choice(Choice),
    /// The defender is.
    Siege(Box<Siege<N>>),
}

pub struct Node<const N: usize> {
    /// The nodes that have been searched under it.
    pub work: u64,
    pub status: Status<N>,
}

impl<const N: usize> Node<N> {
    /// Its proof, or else what that may take.
    pub fn finding(&self) -> Result<Win<N>, Forecast> {
        match &self.status {
            Status::Won(win) => Ok(*win),
            Status::Choice(choice) => Err(choice.forecast()),
            Status::Siege(siege) => Err(siege.forecast()),
        }
    }
}

#[derive(Default)]
pub struct Graph<const N: usize> {
    nodes: HashMap<Key, Node<N>>,
}

/// How a checkpoint tells the nodes apart.
const END: u64 = 0;
const WON: u64 = 1;
const CHOICE: u64 = 2;

impl<const N: usize> Graph<N> {
    /// What a node's lists take on average, with some to spare.
    const BYTES_OF_LISTS: usize = 512 + 64 * N;

    pub fn bytes(&self) -> usize {
        self.nodes.capacity() * size_of::<(Key, Node<N>)>()
            + self.nodes.len() * Self::BYTES_OF_LISTS
    }

    pub fn get(&self, key: Key) -> Option<&Node<N>> {
        self.nodes.get(&key)
    }

    pub fn node(&mut self, key: Key) -> &mut Node<N> {
        self.nodes.get_mut(&key).expect("no node is ever dropped")
    }

    /// Another thread may have been quicker, and then only a win replaces what it has added.
    pub fn add(&mut self, key: Key, status: Status<N>) {
        match self.nodes.get_mut(&key) {
            None => _ = self.nodes.insert(key, Node { work: 0, status }),
            Some(node) if matches!(status, Status::Won(_)) => node.status = status,
            Some(_) => {}
        }
    }

    /// Sieges are left out. Their hard parts are nodes of their own, and the rest is soon found again.
    pub fn save(&self, words: &mut Words<&mut dyn Write>) -> io::Result<()> {
        for (&Key([first, second]), &Node { work, ref status }) in &self.nodes {
            match status {
                &Status::Won(Win { sequel, zones }) => {
                    words.write(&[WON, first, second, work])?;
                    words.write(&[Entry { defence: PASS, sequel }.to_word()])?;
                    words.write([zones.inner.0, zones.outer.0].as_flattened())?;
                }
                Status::Choice(Choice { tries, next_review, unfinished_review }) => {
                    words.write(&[
                        CHOICE,
                        first,
                        second,
                        work,
                        *next_review,
                        *unfinished_review,
                    ])?;
                    words.write_list(&Vec::from_iter(tries.iter().flat_map(words_of)))?;
                }
                Status::Siege(_) => {}
            }
        }
        words.write(&[END; 4])
    }

    pub fn load(words: &mut Words<&mut dyn Read>) -> io::Result<Self> {
        let mut graph = Graph::default();
        loop {
            let [kind, first, second, work] = words.read()?;
            let status = match kind {
                END => return Ok(graph),
                WON => {
                    let sequel = Entry::from_word(words.read::<1>()?[0]).sequel;
                    let zones = Zones { inner: Bits(words.read()?), outer: Bits(words.read()?) };
                    Status::Won(Win { sequel, zones })
                }
                CHOICE => {
                    let [next_review, unfinished_review] = words.read()?;
                    let tries = words.read_list()?.as_chunks().0.iter().map(try_of).collect();
                    Status::Choice(Choice { tries, next_review, unfinished_review })
                }
                _ => return Err(io::ErrorKind::InvalidData.into()),
            };
            graph.nodes.insert(Key([first, second]), Node { work, status });
        }
    }
}

fn words_of(&Try { played, penalty, forecast }: &Try) -> [u64; 4] {
    [played.into(), penalty.to_bits(), forecast.cost.to_bits(), forecast.done.to_bits()]
        .map(u64::from)
}

fn try_of(&[played, penalty, cost, done]: &[u64; 4]) -> Try {
    let [penalty, cost, done] = [penalty, cost, done].map(|word| f32::from_bits(word as u32));
    Try { played: played as Move, penalty, forecast: Forecast { cost, done } }
}
