//! Time, nodes, memory, cancellation and progress: what bounds any search.

use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::LazyLock;
use std::time::Duration;

use web_time::Instant;

/// What a [`Solver`](crate::Solver) may spend on one position.
///
/// The default is 60 seconds, any number of nodes, 1024 MiB and every core.
///
/// ```
/// use std::time::Duration;
///
/// let limits = noughts::Limits::default().timeout(Duration::from_secs(5)).threads(1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub(crate) timeout: Option<Duration>,
    /// Nobody has asked for that timeout.
    is_usual_timeout: bool,
    pub(crate) nodes: u64,
    pub(crate) bytes: usize,
    threads: Option<usize>,
    pub(crate) wants_plies: bool,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            timeout: Some(Duration::from_secs(60)),
            is_usual_timeout: true,
            nodes: u64::MAX,
            bytes: 1024 << 20,
            threads: None,
            wants_plies: true,
        }
    }
}

impl Limits {
    /// The time to stop after; `None` for no limit.
    pub fn timeout(self, timeout: impl Into<Option<Duration>>) -> Limits {
        Limits { timeout: timeout.into(), is_usual_timeout: false, ..self }
    }

    /// The number of positions to stop after; `None` for no limit.
    pub fn nodes(self, nodes: impl Into<Option<u64>>) -> Limits {
        Limits { nodes: nodes.into().unwrap_or(u64::MAX), ..self }
    }

    /// The most that the table of known positions may grow to, in MiB. It starts at a few KiB.
    pub fn memory(self, mib: usize) -> Limits {
        Limits { bytes: mib.saturating_mul(1 << 20), ..self }
    }

    /// How many threads to search with; `None` for one a core. Without the `threads` feature, one.
    pub fn threads(self, threads: impl Into<Option<usize>>) -> Limits {
        Limits { threads: threads.into(), ..self }
    }

    /// Whether an analysis works out [how soon](crate::MoveResult::plies) each win comes, as it does
    /// by default. That can take longer than the results themselves.
    pub fn plies(self, wants_plies: bool) -> Limits {
        Limits { wants_plies, ..self }
    }

    /// `None` for no limit.
    #[doc(hidden)]
    pub fn time(self) -> Option<Duration> {
        self.timeout
    }

    /// With so many nodes on one thread in place of the clock, unless a timeout has been asked for.
    pub(crate) fn usually_by_nodes(self, nodes: u64) -> Limits {
        if !self.is_usual_timeout {
            return self;
        }
        let nodes = if self.nodes == u64::MAX { nodes } else { self.nodes };
        self.timeout(None).nodes(nodes).threads(1)
    }

    /// That fraction of the time and of the nodes.
    pub(crate) fn part(self, fraction: f64) -> Limits {
        let part = |timeout: Duration| {
            Duration::try_from_secs_f64(timeout.as_secs_f64() * fraction).unwrap_or(timeout)
        };
        self.timeout(self.timeout.map(part)).nodes((self.nodes as f64 * fraction) as u64)
    }

    /// For a search in which the solver and the engine each keep a table.
    pub(crate) fn for_each_table(self) -> Limits {
        Limits { bytes: self.bytes / 2, ..self }
    }

    #[doc(hidden)]
    pub fn thread_count(self) -> usize {
        /// Far more than any machine gains from, and few enough that starting them cannot fail.
        const MOST: usize = 256;
        static CORES: LazyLock<usize> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZero::get));
        if !cfg!(feature = "threads") {
            1
        } else {
            self.threads.unwrap_or_else(|| *CORES).clamp(1, MOST)
        }
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub(crate) nodes: u64,
    pub(crate) elapsed: Duration,
    /// In millionths.
    pub(crate) done: u32,
    pub(crate) is_short_of_memory: bool,
}

impl Progress {
    /// The positions looked at.
    pub const fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The time taken.
    pub const fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// Roughly how much of the proof in hand is done, from 0 to 1. It counts the moves that have been
    /// refuted, not their cost, and it falls if a strategy has to be given up.
    pub fn done(&self) -> f64 {
        f64::from(self.done) / 1e6
    }

    /// Whether the search for long wins has filled its [memory](Limits::memory), and left the work to
    /// a far slower one.
    pub const fn is_short_of_memory(&self) -> bool {
        self.is_short_of_memory
    }
}

pub(crate) type Watcher = Box<dyn FnMut(Progress) -> ControlFlow<()> + Send>;

/// Measures one call of the solver against its limits.
pub(crate) struct Meter<'a> {
    pub(crate) limits: Limits,
    pub(crate) nodes: u64,
    pub(crate) done: f32,
    /// The greatest budget that a search has had for the position in hand.
    leading_budget: u64,
    pub(crate) is_short_of_memory: bool,
    pub(crate) stopped: bool,
    /// Some search under it has been stopped, though another may have gone on since.
    pub(crate) was_stopped: bool,
    cancelled: bool,
    start: Instant,
    watcher: Option<&'a mut Watcher>,
}

impl<'a> Meter<'a> {
    pub(crate) fn start(limits: Limits, watcher: Option<&'a mut Watcher>) -> Meter<'a> {
        Meter {
            limits,
            nodes: 0,
            done: 0.0,
            leading_budget: 0,
            is_short_of_memory: false,
            stopped: false,
            was_stopped: false,
            cancelled: false,
            start: Instant::now(),
            watcher,
        }
    }

    pub(crate) fn progress(&self) -> Progress {
        Progress {
            nodes: self.nodes,
            elapsed: self.start.elapsed(),
            done: (self.done * 1e6) as u32,
            is_short_of_memory: self.is_short_of_memory,
        }
    }

    /// Lets the next search [take the lead](Self::takes_the_lead), as it is of another position.
    pub(crate) fn forget_the_lead(&mut self) {
        self.leading_budget = 0;
    }

    /// Whether a search with that budget is the one to say how much is done. Several take turns, and
    /// the one that is likeliest to end the solve gets the most.
    pub(crate) fn takes_the_lead(&mut self, budget: u64) -> bool {
        let is_greatest = budget > self.leading_budget;
        self.leading_budget = self.leading_budget.max(budget);
        is_greatest
    }

    /// The fraction of the time or of the nodes that has gone, whichever is more.
    pub(crate) fn used(&self) -> f64 {
        let time = self.limits.timeout.map_or(0.0, |it| self.start.elapsed().div_duration_f64(it));
        time.max(self.nodes as f64 / self.limits.nodes as f64)
    }

    pub(crate) fn nodes_left(&self) -> u64 {
        self.limits.nodes.saturating_sub(self.nodes)
    }

    /// Returns the old limits.
    pub(crate) fn set_limits(&mut self, limits: Limits) -> Limits {
        self.was_stopped |= self.stopped;
        let old = std::mem::replace(&mut self.limits, limits);
        self.stopped = self.cancelled || self.is_spent(self.progress());
        old
    }

    /// Stops after so much more time, if not sooner. Returns the old limits.
    pub(crate) fn stop_within(&mut self, time: Duration) -> Limits {
        let end = self.start.elapsed().saturating_add(time);
        self.set_limits(self.limits.timeout(self.limits.timeout.map_or(end, |it| it.min(end))))
    }

    /// Runs a search for `budget` nodes at most. Running out of those stops nothing else.
    pub(crate) fn within<A>(&mut self, budget: u64, search: impl FnOnce(&mut Self) -> A) -> A {
        let last_node = self.nodes.saturating_add(budget).min(self.limits.nodes).max(self.nodes);
        let whole = self.set_limits(self.limits.nodes(last_node));
        let found = search(self);
        (self.nodes, self.stopped) = (self.nodes.min(last_node), false);
        self.set_limits(whole);
        found
    }

    /// Runs a search on this thread alone, in so much memory.
    pub(crate) fn alone<A>(&mut self, bytes: usize, search: impl FnOnce(&mut Self) -> A) -> A {
        let whole = self.set_limits(Limits { bytes, ..self.limits.threads(1) });
        let found = search(self);
        self.set_limits(whole);
        found
    }

    fn is_spent(&self, progress: Progress) -> bool {
        progress.nodes >= self.limits.nodes
            || self.limits.timeout.is_some_and(|timeout| progress.elapsed >= timeout)
    }

    /// Looks at the clock and asks the watcher, whose no is final.
    pub fn may_go_on(&mut self) -> bool {
        let progress = self.progress();
        self.cancelled = self.cancelled
            || self.watcher.as_mut().is_some_and(|watcher| watcher(progress).is_break());
        self.stopped = self.cancelled || self.is_spent(progress);
        !self.stopped
    }

    /// Counts a node of some other search, and says whether that may go on.
    pub fn count_node(&mut self) -> bool {
        self.nodes += 1;
        if self.nodes.is_multiple_of(64) { self.may_go_on() } else { !self.stopped }
    }
}
