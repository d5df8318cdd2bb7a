//! Whole games through a pseudo-terminal.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use insta::assert_snapshot;
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::support::{PROGRAM, signal};

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";

struct Window {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    modes_before: String,
    folder: tempfile::TempDir,
}

impl Window {
    fn open(arguments: &str, cols: u16, rows: u16) -> Window {
        Window::open_with(arguments, cols, rows, "")
    }

    fn open_with(arguments: &str, cols: u16, rows: u16, no_color: &str) -> Window {
        let pty =
            native_pty_system().openpty(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        let modes_before = format!("{:?}", pty.master.get_termios());
        let mut command = CommandBuilder::new(PROGRAM);
        command.args(arguments.split(' '));
        let folder = tempfile::tempdir().unwrap();
        command.cwd(folder.path());
        command.env("TERM", "xterm-256color");
        command.env("NO_COLOR", no_color);
        let child = pty.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) =
            (pty.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut buffer = [0; 8192];
            while let Ok(length @ 1..) = reader.read(&mut buffer)
                && sender.send(buffer[..length].to_vec()).is_ok()
            {}
        });
        let (keyboard, parser) = (
            pty.master.take_writer().unwrap(),
            vt100::Parser::new(rows.try_into().unwrap(), cols.try_into().unwrap(), 0),
        );
        let mut window =
            Window { child, master: pty.master, keyboard, output, parser, modes_before, folder };
        window.press("", "quit");
        window
    }

    /// Returns the screen once it shows `expected` and its frame is whole.
    fn press(&mut self, keys: &str, expected: &str) -> String {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        let start = Instant::now();
        loop {
            let bytes = self.output.recv_timeout(Duration::from_secs(30)).unwrap_or_default();
            self.parser.process(&bytes);
            let screen = self.parser.screen().contents();
            // Each frame ends by hiding the cursor.
            if screen.contains(expected) && bytes.ends_with(b"\x1b[?25l") {
                return screen.lines().map(str::trim_end).collect::<Vec<_>>().join("\n");
            }
            assert!(
                !bytes.is_empty() && start.elapsed().as_secs() < 30,
                "no {expected:?} in\n{screen}"
            );
        }
    }

    fn click(&mut self, text: &str, expected: &str) -> String {
        let screen = self.press("", text);
        let (row, line) = screen.lines().enumerate().find(|(_, line)| line.contains(text)).unwrap();
        let col = line[..line.find(text).unwrap()].chars().count() + text.len() / 2;
        self.press(&format!("\x1b[<0;{};{}M", col + 1, row + 1), expected)
    }

    fn resize(&mut self, cols: u16, rows: u16, expected: &str) -> String {
        self.parser.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self.press("", expected)
    }

    fn has_colour(&self) -> bool {
        let screen = self.parser.screen();
        let cells = (0..24).flat_map(|row| (0..80).filter_map(move |col| screen.cell(row, col)));
        cells.into_iter().any(|cell| cell.fgcolor() != vt100::Color::Default)
    }

    /// Checks that the terminal is as it was. Returns the exit status and what is left on screen.
    fn end(mut self, keys: &str) -> (u32, String) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        let code = self.child.wait().unwrap().exit_code();
        self.output.iter().for_each(|bytes| self.parser.process(&bytes));
        let screen = self.parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(format!("{:?}", self.master.get_termios()), self.modes_before);
        (code, screen.contents())
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.child.kill().unwrap();
        }
    }
}

#[test]
fn a_lost_game_is_reviewed_retried_and_drawn() {
    let mut window = Window::open("--seed 1", 80, 24);
    assert_snapshot!("menu", window.press(RIGHT, "as far as you choose"));
    window.press("\r", "Your move");
    window.press("1", "O played b2");
    window.press("2", "O played c1");
    assert_snapshot!("outcomes", window.press("oh", "Hint: a3 blocks c1-a3"));
    assert!(window.has_colour());
    window.press("o3", "c1 is already taken by O");
    assert_snapshot!("lost", window.press("4", "I win! Nice try!"));
    assert_snapshot!("review", window.press("v", "Move 5 of 6: decisive"));
    window.press(DOWN, "Step 1 of 1");
    window.press(LEFT, "Move 4 of 6");
    window.press(&format!("{RIGHT}t"), "O played c1");
    window.press("7", "O played a2");
    window.press("6", "Your move");
    window.press("89", "It's a tie");
    assert!(window.press("n", "Your move").contains("You 0   Ties 1   Computer 0"));
    assert_eq!(window.end("q").0, 0);
}

#[test]
fn two_people_play_by_mouse_and_arrows_without_colour() {
    let mut window = Window::open_with("--two-player", 80, 24, "1");
    window.click(" 5 ", "X played b2");
    window.press(&format!("{UP}\r"), "O played b1");
    window.click("undo", "X played b2");
    window.press("r", "O played b1");
    window.press(&format!("{DOWN}{LEFT} 16"), "Congrats!! X wins!");
    assert!(!window.has_colour());
    let (code, left) = window.end("q");
    assert!(code == 0 && left.contains("3x3k3 b2 b1 a2 a1 c2"), "{left}");
}

#[test]
fn the_menu_takes_any_board() {
    let mut window = Window::open("--seed 1", 80, 24);
    window.click("Person", "Two people");
    window.press(&format!("{UP}3x4k9\r"), "does not fit");
    window.press("\x7f3\r", "3x4 · 3 in a row · two people");
}

#[test]
fn large_boards_fit_or_scroll_and_survive_resizing() {
    let mut window = Window::open("--two-player --size 15", 80, 24);
    assert_snapshot!("15x15", window.press("\r", "X played h8"));
    assert_snapshot!("scrolled", window.resize(44, 18, "scrolls"));
    window.press(&format!("{}\r", DOWN.repeat(9)), "O played h15");
    window.resize(20, 6, "The window is too");
    // Were these keys obeyed, h15 would not be there below. Each frame takes one key.
    window.press("um", "The window is too");
    (0..5).for_each(|_| _ = window.press("", "The window is too"));
    for (cols, rows) in [(30, 14), (200, 60), (31, 50), (150, 14)] {
        window.resize(cols, rows, "O played h15");
        window.press("m\r", "Opponent");
        window.press("\x1b", "O played h15");
    }
    assert_eq!(window.end("q").0, 0);
}

#[test]
fn quitting_and_signals_interrupt_a_long_think_and_restore_the_terminal() {
    for (keys, name, code) in
        [("q", "", 0), ("\x03", "", 130), ("", "TERM", 130), ("", "HUP", 130), ("", "QUIT", 130)]
    {
        let mut window =
            Window::open("--level expert --from 15x15k5-h8-i9 --as o --think 1000", 80, 24);
        window.press("", "Thinking");
        if !name.is_empty() {
            signal(window.child.process_id().unwrap(), name);
        }
        assert_eq!(window.end(keys).0, code, "{keys:?} {name}");
    }
}

#[test]
fn cells_can_be_typed_where_their_letters_are_keys_too() {
    let mut window = Window::open("--two-player --size 15 --nodes 500", 80, 24);
    window.press("g7\r", "X played g7");
    window.press("n", "or Enter for a");
    window.press("13\x7f2\r", "O played n12");
    window.press("h", "Hint:");
    window.press("8\r", "X played h8");
    window.press("a16\r", "a16 is off the 15x15 board");
    assert!(window.press("o", "Digits rank").contains(" 1 "));
    window.press("n\r", "Press u to bring back");
    window.press("u", "X played h8");
    window.press("?", "The keys");
    window.press(" ", "X played h8");
}

#[test]
fn the_menu_has_the_experts_strength() {
    let mut window = Window::open("--seed 1", 80, 24);
    window.press(&format!("{RIGHT}{DOWN}{RIGHT}{RIGHT}\r"), "3 in a row · expert 2");
}

#[test]
fn a_large_board_starts_with_an_opponent_that_a_newcomer_can_beat() {
    Window::open("--size 15", 80, 24).press("\r", "expert 2");
    Window::open("--seed 1", 80, 24).press(&format!("{UP}{RIGHT}{RIGHT}\r"), "expert 2");
    Window::open("--seed 1", 80, 24)
        .press(&format!("{LEFT}{UP}{RIGHT}{RIGHT}\r"), "5 in a row · easy");
}

#[test]
fn a_game_is_studied_saved_and_opened_again() {
    let mut window = Window::open("--two-player --from b2-b1-a1", 80, 24);
    window.press("s", "X wins in 4");
    window.press(&format!("{LEFT}{LEFT}1"), "(2.a1)");
    assert_snapshot!("study", window.press("", "Solved: Draw"));
    window.click("3.a1", "X played a1");
    window.press("vw", "Saved as study-1.sgf");
    window.press("\x1b", "two people");

    let (path, file) =
        (window.folder.path().join("study-1.sgf"), window.folder.path().join("two.sgf"));
    let games =
        std::fs::read_to_string(path).unwrap() + "(;GM[4]SZ[15]PB[First]PW[Second];B[ho];W[hn])";
    std::fs::write(&file, games).unwrap();
    let mut window = Window::open(&format!("study --stones {}", file.display()), 110, 36);
    window.press("\r", "(2.a1)");
    window.press("\x1b", "First – Second");
    window.press(&format!("{DOWN}\r"), "Depth");
    assert!(window.press("g7\r", "1.h1 2.h2 3.g7").contains("┼── 3 ──┼"));
    assert!(window.end("q").1.contains("was not saved"));
}

#[test]
fn a_saved_game_carries_on() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game").display().to_string();
    let mut window = Window::open(&format!("--level expert --save {path}"), 120, 30);
    window.press("1", "O played b2");
    assert!(window.end("q").1.contains("noughts --level expert --as x --resume"));
    Window::open(&format!("--resume {path}"), 80, 24).press("\r", "O played b2");
}

#[test]
fn closing_the_window_ends_the_program() {
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new(PROGRAM);
    command.env("TERM", "xterm-256color");
    let mut child = pty.slave.spawn_command(command).unwrap();
    pty.master.try_clone_reader().unwrap().read_exact(&mut [0; 300]).unwrap();
    drop(pty);
    let has_ended = (0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        child.try_wait().unwrap().is_some()
    });
    if !has_ended {
        child.kill().unwrap();
        panic!("it is still running");
    }
}
