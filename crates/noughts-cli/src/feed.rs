//! Boards from arguments, files and standard input, read on a thread of their own so that
//! reading and answering overlap.

use std::cell::RefCell;
use std::collections::HashSet;
use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use noughts::{ReadOptions, Reader};

use crate::exit::Exit;
use crate::item::{Item, Origin};
use crate::output::{self, Output};
use crate::{advice, interrupt};

/// Boards a batch, and batches in flight. Together they bound the memory.
const BATCH: usize = 512;
const BACKLOG: usize = 16;

pub struct Feed {
    batches: Receiver<Vec<Item>>,
    reading: JoinHandle<Exit>,
}

impl Feed {
    pub fn start(origins: Vec<Origin>, options: ReadOptions) -> Feed {
        let (sender, batches) = mpsc::sync_channel(BACKLOG);
        let reading = thread::spawn(move || {
            let outbox = Outbox { batch: RefCell::default(), sender, noted: RefCell::default() };
            let exits = origins.into_iter().map(|origin| outbox.read(origin, &options));
            let exit = exits.max().unwrap_or(Exit::Answered);
            outbox.send();
            exit
        });
        Feed { batches, reading }
    }

    /// The one board that there is, for an option that takes no more.
    pub fn only(self, option: &str) -> anyhow::Result<Result<Item, Exit>> {
        let mut items = self.batches.iter().flatten();
        let first = items.next();
        anyhow::ensure!(items.next().is_none(), "{option} is for one board, and there are several");
        let opened = self.reading.join().map_err(|_| anyhow::anyhow!("reading stopped early"))?;
        Ok(first.filter(|_| opened == Exit::Answered).ok_or(opened.max(Exit::Unanswered)))
    }

    /// Answers each board in turn.
    pub fn answer_each(
        self,
        output: &mut Output,
        mut answer: impl FnMut(&mut Output, &Item) -> io::Result<Exit>,
    ) -> anyhow::Result<Exit> {
        self.answer_batches(output, |output, batch| {
            batch.iter().try_fold(Exit::Answered, |exit, item| Ok(exit.max(answer(output, item)?)))
        })
    }

    /// Answers as many boards at a time as are ready. Answers are sent on whenever there is
    /// nothing to do, so a program at the other end of a pipe never waits for them.
    pub fn answer_batches(
        self,
        output: &mut Output,
        mut answer: impl FnMut(&mut Output, &[Item]) -> io::Result<Exit>,
    ) -> anyhow::Result<Exit> {
        let (mut exit, mut ready) = (Exit::Answered, Vec::new());
        loop {
            output.flush()?;
            if interrupt::happened() {
                return Ok(Exit::Interrupted);
            }
            match self.batches.recv_timeout(Duration::from_millis(50)) {
                Ok(batch) => {
                    ready.extend(batch);
                    // Threads that share out a batch start anew for each, so fewer are quicker.
                    self.batches.try_iter().take(BACKLOG).for_each(|more| ready.extend(more));
                    exit = exit.max(answer(output, &ready)?);
                    ready.clear();
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        let opened = self.reading.join().map_err(|_| anyhow::anyhow!("reading stopped early"))?;
        Ok(exit.max(opened))
    }
}

struct Outbox {
    batch: RefCell<Vec<Item>>,
    sender: SyncSender<Vec<Item>>,
    noted: RefCell<HashSet<String>>,
}

impl Outbox {
    fn read(&self, origin: Origin, options: &ReadOptions) -> Exit {
        let input = match origin.open() {
            Ok(input) => input,
            Err(error) => {
                output::complain(error);
                return Exit::Usage;
            }
        };
        let may_block = origin.may_block();
        let act = || {
            if may_block {
                self.send();
            }
        };
        let mut reader = Reader::new(BeforeEachRead { input, act }, options.clone());
        loop {
            let entry = reader.next();
            for note in reader.take_notes() {
                if self.noted.borrow_mut().insert(note.to_string()) {
                    advice::note(&note);
                }
            }
            let Some(entry) = entry else { return Exit::Answered };
            self.batch.borrow_mut().push(Item { entry, origin });
            if self.batch.borrow().len() == BATCH {
                self.send();
            }
        }
    }

    fn send(&self) {
        if !self.batch.borrow().is_empty() {
            // Nobody listens once the output has failed, and the program is then about to end.
            let _ = self.sender.send(self.batch.replace(Vec::with_capacity(BATCH)));
        }
    }
}

/// A read may block, so whatever is ready goes out first.
struct BeforeEachRead<F> {
    input: Box<dyn Read>,
    act: F,
}

impl<F: Fn()> Read for BeforeEachRead<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (self.act)();
        self.input.read(buffer)
    }
}
