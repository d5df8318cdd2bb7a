/// The exit status. Where several apply, the greatest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Answered = 0,
    /// An input was unreadable, impossible or out of time.
    Unanswered = 1,
    /// Wrong usage, or a file that cannot be opened.
    Usage = 2,
    /// What shells report for Ctrl-C.
    Interrupted = 130,
}

impl Exit {
    pub fn answered_if(answered: bool) -> Exit {
        if answered { Exit::Answered } else { Exit::Unanswered }
    }
}
