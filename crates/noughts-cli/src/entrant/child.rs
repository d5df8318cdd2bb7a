//! A player's process, and the lines to and from it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{self, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use noughts::NoMove;

use super::Halt;
use crate::style;

const LONGEST_LINE: usize = 1 << 14;
/// How often a wait looks for Ctrl-C.
const TICK: Duration = Duration::from_millis(50);
/// What a shell exits with when it cannot run a command, or cannot find it.
const NOT_RUNNABLE: [i32; 3] = [126, 127, 9009];

pub struct Child {
    command: String,
    process: process::Child,
    _group: Group,
    input: Sender<String>,
    output: Receiver<Vec<u8>>,
    /// The thread that reads standard error, and the last line there.
    errors: (JoinHandle<()>, Arc<Mutex<String>>),
    has_spoken: bool,
    halt: Halt,
}

/// Why no line came.
pub enum Silence {
    Ended(Option<ExitStatus>),
    TimedOut(Duration),
    Flooded,
    Halted,
}

/// When a wait must end, if ever.
#[derive(Clone, Copy)]
pub struct Deadline {
    start: Instant,
    allowed: Option<Duration>,
}

impl Deadline {
    pub fn after(allowed: Option<Duration>) -> Deadline {
        Deadline { start: Instant::now(), allowed }
    }
}

impl Child {
    pub fn start(command: &str, k: usize, halt: &Halt) -> Result<Child, NoMove> {
        Child::spawn(command, k, halt)
            .map_err(|error| halt.fail(format!("cannot run {command}: {error}")))
    }

    fn spawn(command: &str, k: usize, halt: &Halt) -> io::Result<Child> {
        let mut shell = shell(command);
        // Python would otherwise keep its moves in a buffer, which looks like a hang.
        shell.env("PYTHONUNBUFFERED", "1").env("NOUGHTS_K", k.to_string());
        shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let group = Group::around(&mut shell)?;
        let mut process = shell.spawn()?;
        let pipes = (process.stdin.take(), process.stdout.take(), process.stderr.take());
        let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else {
            unreachable!("all are piped")
        };

        // Each pipe has a thread, since any of them may block for ever.
        let ((input, outbox), (inbox, output)) =
            (mpsc::channel::<String>(), mpsc::sync_channel(16));
        thread::spawn(move || outbox.iter().try_for_each(|text| stdin.write_all(text.as_bytes())));
        thread::spawn(move || lines(stdout).try_for_each(|line| inbox.send(line)));
        let last_error = Arc::<Mutex<String>>::default();
        let noted = last_error.clone();
        let note = move |line: Vec<u8>| {
            *noted.lock().unwrap_or_else(PoisonError::into_inner) = excerpt(&line)
        };
        let reading =
            thread::spawn(|| lines(stderr).filter(|it| !it.trim_ascii().is_empty()).for_each(note));
        let (command, errors, halt) = (command.into(), (reading, last_error), halt.clone());
        Ok(Child {
            command,
            process,
            _group: group,
            input,
            output,
            errors,
            has_spoken: false,
            halt,
        })
    }

    pub fn send(&self, lines: &str) {
        // If it has gone, waiting for its answer finds that out.
        let _ = self.input.send(format!("{lines}\n"));
    }

    /// Its next line that is not blank and not `chatter`.
    pub fn receive(
        &mut self,
        deadline: Deadline,
        chatter: fn(&str) -> bool,
    ) -> Result<String, Silence> {
        const MOST_SKIPPED: usize = 100_000;
        let mut skipped = 0;
        while !self.halt.is_due() {
            let left = deadline.allowed.map(|it| it.saturating_sub(deadline.start.elapsed()));
            match self.output.recv_timeout(left.map_or(TICK, |left| left.min(TICK))) {
                Ok(line) if line.len() == LONGEST_LINE || skipped == MOST_SKIPPED => {
                    return Err(Silence::Flooded);
                }
                Ok(line) => {
                    let line = String::from_utf8_lossy(line.trim_ascii());
                    self.has_spoken = true;
                    if !line.is_empty() && !chatter(&line) {
                        return Ok(line.into());
                    }
                    skipped += 1;
                }
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Silence::Ended(self.last_status()));
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
            if let Some(allowed) = deadline.allowed.filter(|_| left == Some(Duration::ZERO)) {
                return Err(Silence::TimedOut(allowed));
            }
        }
        Err(Silence::Halted)
    }

    /// A line that it has printed without being asked, or prints within that time.
    pub fn unasked(&self, wait: Duration) -> Option<String> {
        std::iter::from_fn(|| self.output.recv_timeout(wait).ok())
            .take(16)
            .map(|line| excerpt(&line))
            .find(|line| !line.is_empty())
    }

    /// Gives a program that has closed its output a moment to exit, and to finish its last words.
    fn last_status(&mut self) -> Option<ExitStatus> {
        for _ in 0..500 {
            if self.errors.0.is_finished() && self.process.try_wait().is_ok_and(|it| it.is_some()) {
                break;
            }
            thread::sleep(Duration::from_millis(1));
        }
        self.process.try_wait().ok()?
    }

    /// What a silence means for the game, or for the whole run.
    pub fn explain(&self, silence: Silence) -> NoMove {
        let words = self.errors.1.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let words = if words.is_empty() { words } else { format!(": {words}") };
        let code = |status: ExitStatus| status.code().unwrap_or(0);
        NoMove::Forfeit(match silence {
            Silence::Ended(Some(status))
                if !self.has_spoken && NOT_RUNNABLE.contains(&code(status)) =>
            {
                return self.halt.fail(format!("cannot run {}{words}", self.command));
            }
            Silence::Ended(Some(status)) if !status.success() => {
                format!("it crashed ({status}){words}")
            }
            Silence::Ended(_) => format!("it ended without a move{words}"),
            Silence::TimedOut(allowed) => format!(
                "it gave no move in {} s. It must answer each line as it comes, and flush; if it is only slow, raise the timeout",
                allowed.as_secs_f32()
            ),
            Silence::Flooded => "it flooded its output".into(),
            Silence::Halted => return NoMove::Stop,
        })
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        // A program that ends with its input gets a moment to do so, and perhaps to save something.
        self.input = mpsc::channel().0;
        for _ in 0..100 {
            if !matches!(self.process.try_wait(), Ok(None)) {
                return;
            }
            thread::sleep(Duration::from_millis(1));
        }
        // These fail only where there is nothing left to end.
        #[cfg(windows)]
        let _ = Command::new("taskkill")
            .args(["/T", "/F", "/PID", &self.process.id().to_string()])
            .output();
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn lines(pipe: impl Read) -> impl Iterator<Item = Vec<u8>> {
    let mut pipe = BufReader::new(pipe);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        let length = pipe.by_ref().take(LONGEST_LINE as u64).read_until(b'\n', &mut line).ok()?;
        (length > 0).then_some(line)
    })
}

/// The start of a program's line, safe to show.
pub fn excerpt(line: &[u8]) -> String {
    const LENGTH: usize = 160;
    let text = String::from_utf8_lossy(line.trim_ascii());
    let more = if text.chars().nth(LENGTH).is_some() { "..." } else { "" };
    style::harmless(&text.chars().take(LENGTH).collect::<String>()) + more
}

#[cfg(unix)]
fn shell(line: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", line]);
    shell
}

#[cfg(windows)]
fn shell(line: &str) -> Command {
    let mut shell = Command::new("cmd");
    std::os::windows::process::CommandExt::raw_arg(&mut shell, format!("/S /C \"{line}\""));
    shell
}

/// A process group for a player and all that it starts. Its leader is a shell that ends the group
/// once a pipe from us closes, which happens even if we are killed.
struct Group(#[cfg(unix)] process::Child);

impl Group {
    #[cfg(unix)]
    fn around(player: &mut Command) -> io::Result<Group> {
        use std::os::unix::process::CommandExt;
        let mut guard = shell("read _; kill -s KILL 0");
        guard.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let leader = guard.process_group(0).spawn()?;
        player.process_group(leader.id() as i32);
        Ok(Group(leader))
    }

    #[cfg(windows)]
    fn around(_: &mut Command) -> io::Result<Group> {
        Ok(Group())
    }
}

#[cfg(unix)]
impl Drop for Group {
    fn drop(&mut self) {
        // Waiting closes the pipe first.
        let _ = self.0.wait();
    }
}
