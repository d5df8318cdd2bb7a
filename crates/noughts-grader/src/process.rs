//! The child process that runs a student's code, and the JSON lines to and from it.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{fmt, fs, thread};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tempfile::TempDir;

use crate::Error;

const RUNNER: [(&str, &str); 3] = [
    ("noughts_runner.py", include_str!("runner/noughts_runner.py")),
    ("noughts_guard.py", include_str!("runner/noughts_guard.py")),
    ("noughts_sources.py", include_str!("runner/noughts_sources.py")),
];
/// The runner's guard speaks twenty times a second, unless Python itself is stuck.
const TICK: Duration = Duration::from_millis(100);
const SILENT_TICKS: usize = 30;
const LONGEST_LINE: u64 = 64 << 20;

pub struct Python {
    program: PathBuf,
    runner: TempDir,
    is_interrupted: fn() -> bool,
}

impl Python {
    pub fn find(named: Option<&Path>, is_interrupted: fn() -> bool) -> Result<Python, Error> {
        // Asking for the real program gets past launchers, which are slow and depend on the folder.
        let real = |name: &Path| {
            let script = "import sys; assert sys.version_info >= (3, 9); print(sys.executable)";
            let output = Command::new(name)
                .args(["-X", "utf8", "-c", script])
                .stdin(Stdio::null())
                .output()
                .ok()?;
            Some(PathBuf::from(String::from_utf8(output.stdout).ok()?.trim_end()))
                .filter(|path| path.is_file())
        };
        let names =
            named.map_or(["python3", "python", "py"].map(Path::new).to_vec(), |name| vec![name]);
        let program = names
            .iter()
            .find_map(|name| real(name))
            .ok_or_else(|| Error::NoPython(names[0].display().to_string()))?;
        let runner = tempfile::tempdir()?;
        RUNNER.iter().try_for_each(|(name, text)| fs::write(runner.path().join(name), text))?;
        Ok(Python { program, runner, is_interrupted })
    }

    pub fn start(&self, folder: &Path, files: &[String]) -> Result<Process, Error> {
        let mut command = Command::new(&self.program);
        command
            .args(["-X", "utf8"])
            .arg(self.runner.path().join(RUNNER[0].0))
            .args(files)
            .current_dir(folder);
        command.envs([
            ("PYTHONHASHSEED", "0"),
            ("OPENBLAS_NUM_THREADS", "1"),
            ("MALLOC_ARENA_MAX", "1"),
        ]);
        command
            .env("TMPDIR", folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn()?;
        let ((requests, outbox), (inbox, replies)) =
            (mpsc::channel::<String>(), mpsc::sync_channel(64));
        let (mut input, output) =
            child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        thread::spawn(move || {
            outbox.iter().try_for_each(|request| input.write_all(request.as_bytes()))
        });
        thread::spawn(move || {
            let (mut output, mut line) = (BufReader::with_capacity(1 << 16, output), String::new());
            while output
                .by_ref()
                .take(LONGEST_LINE)
                .read_line(&mut line)
                .is_ok_and(|length| length > 0)
                && inbox.send(std::mem::take(&mut line)).is_ok()
            {}
        });
        Ok(Process { child, requests, replies, is_interrupted: self.is_interrupted })
    }
}

pub struct Process {
    child: Child,
    requests: Sender<String>,
    replies: Receiver<String>,
    is_interrupted: fn() -> bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reply<T> {
    Alive,
    Done(T),
    /// `play` wants input, or has called a function that the grader stands in for.
    Asks(Question),
    Died(Death),
}

#[derive(Deserialize)]
pub struct Question {
    pub name: String,
    pub arguments: Vec<Value>,
    pub printed: String,
}

#[derive(Default, Deserialize)]
pub struct Death {
    /// Of the calls before the fatal one; `None` if Python ended without a word.
    pub results: Option<Vec<Call>>,
    pub fault: Option<Fault>,
    /// The file and line of the top-level statement that was running.
    pub statement: Option<(String, usize)>,
}

#[derive(Clone, PartialEq, Deserialize)]
#[serde(untagged)]
pub enum Call {
    /// The result, the text printed and the board if it changed. Values are as `repr` has them.
    Returned(String, String, Option<String>),
    Failed(Fault),
}

#[derive(Clone, PartialEq, Deserialize)]
pub struct Fault {
    pub text: String,
    file: Option<String>,
    line: Option<usize>,
}

impl Fault {
    pub fn new(text: &str) -> Fault {
        Fault { text: text.into(), file: None, line: None }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)?;
        self.file
            .as_ref()
            .zip(self.line)
            .map_or(Ok(()), |(file, line)| write!(f, " ({file}, line {line})"))
    }
}

impl Process {
    /// Sends a line of JSON and waits for anything but a sign of life.
    pub fn exchange<T: DeserializeOwned>(
        &mut self,
        request: impl fmt::Display,
    ) -> Result<Reply<T>, Error> {
        let died =
            |text| Ok(Reply::Died(Death { fault: Some(Fault::new(text)), ..Death::default() }));
        // If Python has gone, waiting for the reply finds that out.
        let _ = self.requests.send(format!("{request}\n"));
        let mut silence = 0;
        while !(self.is_interrupted)() {
            match self.replies.recv_timeout(TICK).map(|line| serde_json::from_str(&line)) {
                Ok(Ok(Reply::Alive)) => silence = 0,
                Ok(Ok(reply)) => return Ok(reply),
                Ok(Err(_)) => return died("it produced something that is not text"),
                Err(RecvTimeoutError::Disconnected) => return died("it ended Python itself"),
                Err(RecvTimeoutError::Timeout) if silence == SILENT_TICKS => {
                    return died("it did not finish");
                }
                Err(RecvTimeoutError::Timeout) => silence += 1,
            }
        }
        Err(Error::Interrupted)
    }
}

/// Ends whatever the student's code has started, too.
impl Drop for Process {
    fn drop(&mut self) {
        // These fail only where there is nothing left to end.
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.child),
            rustix::process::Signal::KILL,
        );
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
