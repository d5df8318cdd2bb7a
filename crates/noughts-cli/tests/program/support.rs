use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use serde_json::Value;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_noughts");

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// One field of each object, as text with spaces between.
    pub fn column(&self, name: &str) -> String {
        let show = |object: &Value| object[name].to_string().replace('"', "");
        self.objects().iter().map(show).collect::<Vec<_>>().join(" ")
    }
}

pub fn run_with(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut command = assert_cmd::Command::new(PROGRAM);
    let output = command
        .args(arguments)
        .env_remove("CLICOLOR_FORCE")
        .write_stdin(input.as_ref())
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

/// Runs a command line whose arguments have no spaces in them.
pub fn run(line: &str) -> Run {
    run_with(&line.split(' ').collect::<Vec<_>>(), "")
}

pub fn spawn(line: &str) -> Child {
    let pipes = (Stdio::piped(), Stdio::piped(), Stdio::piped());
    Command::new(PROGRAM)
        .args(line.split(' '))
        .stdin(pipes.0)
        .stdout(pipes.1)
        .stderr(pipes.2)
        .spawn()
        .unwrap()
}

/// Sends one line and reads one back, with the input still open.
pub fn exchange(child: &mut Child, line: &str) -> String {
    writeln!(child.stdin.as_mut().unwrap(), "{line}").unwrap();
    let mut answer = String::new();
    BufReader::with_capacity(1, child.stdout.as_mut().unwrap()).read_line(&mut answer).unwrap();
    answer
}

#[cfg(unix)]
pub fn signal(id: u32, name: &str) {
    assert!(
        Command::new("sh").args(["-c", &format!("kill -{name} {id}")]).status().unwrap().success()
    );
}
