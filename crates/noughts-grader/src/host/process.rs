//! The child process that runs a student's code, and the JSON lines to and from it.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{fs, thread};

use serde_json::json;
use tempfile::TempDir;

use crate::{Error, RUNNER};

/// Finds the runner whatever Python's settings are, and keeps the students' folder off the path.
const START: &str = "import sys; sys.path[:] = [sys.argv.pop(1), *filter(None, sys.path)]; import noughts_process; noughts_process.main()";
/// The runner's guard speaks twenty times a second. On Unix a timer of processor time ends a Python
/// that is stuck, so the clock need only catch one that is stopped.
const TICK: Duration = Duration::from_millis(100);
const SILENT_TICKS: usize = if cfg!(unix) { 1200 } else { 100 };
const LONGEST_LINE: u64 = 32 << 20;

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
                .args(["-S", "-X", "utf8", "-c", script])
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
            .args(["-X", "utf8", "-W", "ignore", "-c", START])
            .arg(self.runner.path())
            .args(files)
            .current_dir(folder);
        command.envs([
            ("PYTHONHASHSEED", "0"),
            ("OPENBLAS_NUM_THREADS", "1"),
            ("MALLOC_ARENA_MAX", "1"),
            // A free-threaded Python would reserve more than the memory limit at its start.
            ("MIMALLOC_ARENA_RESERVE", "32MiB"),
        ]);
        command
            .env("TMPDIR", folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        // These would change what the students' code does.
        ["PYTHONOPTIMIZE", "PYTHONINSPECT", "PYTHONWARNINGS"]
            .iter()
            .for_each(|name| _ = command.env_remove(name));
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn().map_err(|error| Error::Runner(error.to_string()))?;
        let errors = child.stderr.take().expect("it is piped");
        let ((requests, outbox), (inbox, replies)) =
            (mpsc::channel::<String>(), mpsc::sync_channel(4));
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
        let mut process = Process { child, requests, replies, is_interrupted: self.is_interrupted };
        if process.receive()?.is_ok_and(|line| line.starts_with("\"ready\"")) {
            return Ok(process);
        }
        drop(process);
        let last =
            BufReader::new(errors).lines().map_while(Result::ok).filter(|it| !it.is_empty()).last();
        Err(Error::Runner(last.unwrap_or("it ended without a word".into())))
    }
}

pub struct Process {
    child: Child,
    requests: Sender<String>,
    replies: Receiver<String>,
    is_interrupted: fn() -> bool,
}

impl Process {
    /// Sends a line of JSON and waits for anything but a sign of life. A death with no last words
    /// is reported as the runner would have.
    pub fn exchange(&mut self, request: &str) -> Result<String, Error> {
        // If Python has gone, waiting for the reply finds that out.
        let _ = self.requests.send(format!("{request}\n"));
        Ok(self
            .receive()?
            .unwrap_or_else(|text| json!({"died": {"fault": {"text": text}}}).to_string()))
    }

    /// The next line, or why none will come.
    fn receive(&mut self) -> Result<Result<String, &'static str>, Error> {
        let mut silence = 0;
        while !(self.is_interrupted)() {
            match self.replies.recv_timeout(TICK) {
                Ok(line) if line == "\"alive\"\n" => silence = 0,
                Ok(line) if line.ends_with('\n') => return Ok(Ok(line)),
                Ok(_) => return Ok(Err("it gave too much to report")),
                Err(RecvTimeoutError::Disconnected) if !self.was_stuck() => {
                    return Ok(Err("it ended Python itself"));
                }
                Err(RecvTimeoutError::Timeout) if silence < SILENT_TICKS => silence += 1,
                Err(_) => return Ok(Err("it did not finish")),
            }
        }
        Err(Error::Interrupted)
    }

    /// Whether the guard's timer ended it. Its status stays to be collected, so that its id cannot
    /// pass to another process before its group is ended.
    #[cfg(unix)]
    fn was_stuck(&self) -> bool {
        use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, waitid};
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT | WaitIdOptions::NOHANG;
        let status = (0..50).find_map(|_| {
            thread::sleep(Duration::from_millis(2));
            waitid(WaitId::Pid(Pid::from_child(&self.child)), peek).ok()?
        });
        status.and_then(|it| it.terminating_signal()) == Some(Signal::PROF.as_raw())
    }

    #[cfg(not(unix))]
    fn was_stuck(&self) -> bool {
        false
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
