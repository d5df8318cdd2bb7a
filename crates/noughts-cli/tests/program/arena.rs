use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{PROGRAM, Run, run, run_with, signal};

/// Plays the first empty cell of a 3x3 board.
const FIRST_CELL: &str =
    r#"n=${board%%.*}; n=${#n}; set -- a1 b1 c1 - a2 b2 c2 - a3 b3 c3; shift $n; echo $1"#;

fn looping(body: &str) -> String {
    format!("run:while read board; do {body}; done")
}

fn audit(player: &str) -> Value {
    run_with(&["audit", player, "--json", "--tries", "2"], "").objects().remove(0)
}

/// Seeded, since an opening decides which cells are free and may decide the game.
fn run_match(player: &str, rest: &str) -> Run {
    let mut line = vec!["match", "--seed", "1", "--json", player];
    line.extend(rest.split(' '));
    run_with(&line, "")
}

#[test]
fn a_program_is_shown_the_shortest_game_that_beats_it() {
    let found = audit(&looping(FIRST_CELL));
    assert_eq!(found["as_o"]["game"], "3x3k3 a1 b1 a2 c1 a3");
    assert_eq!((&found["as_x"]["result"], &found["exact"]), (&json!("o_wins"), &json!(true)));
    assert_eq!(found["example"]["better"], json!(["b2"]));
    assert_eq!(
        audit(&format!("run:read board; {FIRST_CELL}")),
        found,
        "one that exits after a move"
    );
}

#[test]
fn a_program_that_misbehaves_forfeits_and_the_match_goes_on() {
    for (command, cause) in [
        ("read board; echo boom >&2; exit 3", "it crashed (exit status: 3): boom"),
        ("true", "it ended without a move"),
        ("sleep 100", "it gave no move in 0.5 s"),
        ("cat /dev/zero", "it flooded its output"),
        ("echo z9; cat", "its move z9 is off the 3x3 board"),
        (r"printf '\033[2J\n'; cat", r#"it printed "\u{1b}[2J". A move is"#),
        (r"printf 'a1\na1\n'; cat", r#"it printed "a1" after a move"#),
    ] {
        let timeout = if command.starts_with("sleep") { "0.5" } else { "60" };
        let player = format!("run:{command}");
        let run = run_match(&player, &format!("hard --games 2 --timeout {timeout}"));
        let [first, _, last] = &run.objects()[..] else { panic!("{}", run.err) };
        assert!(first["forfeit"]["reason"].as_str().unwrap().starts_with(cause), "{first}");
        assert!(run.err.contains(first["forfeit"]["board"].as_str().unwrap()));
        assert_eq!((run.code, &last["losses"], &last["forfeits_a"]), (0, &json!(2), &json!(2)));
    }
}

#[test]
fn a_player_that_cannot_take_part_is_an_error() {
    for (line, cure) in [
        ("audit run:no-such-program", "cannot run no-such-program"),
        ("audit bot.py", "run:COMMAND"),
        ("audit hard:nodes=5", "only the expert"),
        ("match easy expert:depth=3", "think=SECONDS"),
        ("match easy gomocup:cat --size 3", "five in a row"),
        ("match easy gomocup:cat", "will not start on 15x15"),
        ("match easy hard --sprt 5,0", "the lower first"),
    ] {
        let run = run(line);
        assert!(
            run.code == 2 && run.out.is_empty() && run.err.contains(cure),
            "{line}: {}",
            run.err
        );
    }
}

#[test]
fn no_process_outlives_a_run_however_it_ends() {
    let eventually = |test: &dyn Fn() -> bool| {
        (0..1000).any(|_| test() || (std::thread::sleep(Duration::from_millis(10)), false).1)
    };
    let detached = if cfg!(target_os = "linux") { "env -i setsid " } else { "" };
    for (name, start) in [("INT", ""), ("KILL", ""), ("INT", detached), ("KILL", detached)] {
        let file = tempfile::NamedTempFile::new().unwrap();
        let player = format!("run:{start}sleep 100 & echo $! > {}; wait", file.path().display());
        let mut program =
            Command::new(PROGRAM).args(["audit", &player]).stdout(Stdio::null()).spawn().unwrap();
        let id = || fs::read_to_string(file.path()).unwrap();
        assert!(eventually(&|| id().ends_with('\n')));
        signal(program.id(), name);
        assert_eq!(program.wait().unwrap().code(), (name == "INT").then_some(130));
        let state =
            || Command::new("ps").args(["-o", "stat=", "-p", id().trim()]).output().unwrap().stdout;
        assert!(
            eventually(&|| matches!(state().trim_ascii().first(), None | Some(b'Z'))),
            "{name} {start}"
        );
    }
}

#[test]
fn saved_games_read_back_and_replace_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let [openings, games] =
        ["openings.txt", "games.txt"].map(|it| folder.path().join(it).display().to_string());
    fs::write(&openings, "\u{feff}c3b2\r\n\r\nd4 a1 b2\r\n").unwrap();
    let line = format!(
        "match hard easy --size 5 -k 4 --games 6 --seed 1 --json --openings {openings} --save"
    );
    let played = run(&format!("{line} {games}"));
    assert_eq!(played.out, run(&format!("{line} {games}")).out);
    assert!(played.objects()[3]["game"].as_str().unwrap().starts_with("5x5k4 d4 a1 b2"));
    assert_eq!(
        run(&format!("check --json {games}")).column("status") + " null",
        played.column("result")
    );
    assert_eq!(run(&format!("{line} {openings}")).code, 2);
    assert!(fs::read_to_string(&openings).unwrap().contains("c3b2"));
    assert!(
        run(&format!("match hard easy --openings {games}"))
            .err
            .contains("games.txt:3: this game is over")
    );
}

#[test]
fn a_sequential_test_stops_when_the_answer_is_clear() {
    let last = run("match expert easy --sprt --seed 1 --json").objects().pop().unwrap();
    assert_eq!((&last["passed"], &last["losses"]), (&json!(true), &json!(0)));
    assert!(last["wins"].as_u64().unwrap() < 200);
    assert!(
        last["elo_low"].as_f64() < last["elo"].as_f64()
            && last["elo"].as_f64() < last["elo_high"].as_f64()
    );
}

#[test]
fn we_can_manage_our_own_gomocup_engine() {
    let engine = format!("gomocup:{PROGRAM} gomocup");
    let run = run_match(&engine, "easy --size 9x12 --nodes 200 --games 4");
    assert_eq!(run.objects()[4]["wins"], 4, "{}", run.err);
}

#[test]
fn games_begin_with_swap2_under_any_rule_and_are_saved_as_sgf() {
    let (engine, folder) = (format!("gomocup:{PROGRAM} gomocup"), tempfile::tempdir().unwrap());
    let file = folder.path().join("games.sgf").display().to_string();
    let options =
        format!("easy --swap2 --rule renju --size 11 --nodes 500 --games 4 --save {file}");
    let played = run_match(&engine, &options);
    assert_eq!(played.objects()[4]["wins"], 4, "{}", played.err);
    assert!(fs::read_to_string(&file).unwrap().contains("GM[4]SZ[11]RU[Renju]"));
    let checked = run(&format!("check --json {file}"));
    assert_eq!(checked.column("status") + " null", played.column("result"));
}

/// It needs CR LF, ends its own lines with CR alone, and suggests each move before it makes it.
#[test]
fn an_engine_may_do_all_that_the_protocol_allows() {
    let engine = r#"gomocup:n=0; cr=$(printf '\r'); while read word rest; do case "$word $rest" in
        START*$cr) printf 'OK - ready\r';; PLAY*$cr) printf "$rest";;
        BEGIN$cr*|DONE$cr*|TURN*$cr) printf "SUGGEST $n,14\r"; n=$((n+1));; esac; done"#;
    let run = run_match(engine, "easy --games 1");
    assert_eq!((run.objects()[1]["wins"].as_u64(), run.err.as_str()), (Some(1), ""));
}

#[test]
fn an_engine_that_wants_colours_in_swap2_is_given_them() {
    let refusing = r#"while read line; do case "$line" in
        TURN*|INFO*|*,*,*) echo "$line";; *,*) echo ERROR >&3;; *) echo "$line";; esac; done"#;
    let engine = format!("gomocup:exec 3>&1; {refusing} | {PROGRAM} gomocup");
    let run = run_match(&engine, "easy --swap2 --size 9 --nodes 200 --games 2");
    assert_eq!(run.objects()[2]["forfeits_a"], 0, "{}", run.err);
}

#[test]
fn a_deterministic_program_gets_all_its_mistakes() {
    let line = ["audit", &looping(FIRST_CELL), "--json", "--deterministic", "--all-mistakes"];
    let found = run_with(&line, "").objects().remove(0);
    assert_eq!((&found["tries"], &found["as_o"]["loss_chance"]), (&json!(1), &json!(1.0)));
    assert_eq!(found["mistakes"], found["all_mistakes"].as_array().unwrap().len());
    assert_eq!(found["all_mistakes"][0], found["example"]);
}

#[test]
fn three_players_are_rated_from_the_games_between_them() {
    let mut games = run_match("hard", "easy expert --games 40").objects();
    let last = games.pop().unwrap();
    let ratings = last["ratings"].as_array().unwrap();
    let elo = |place: usize, name: &str| ratings[place][name].as_f64().unwrap();
    assert!(elo(1, "elo_high") < elo(0, "elo_low") && elo(0, "elo") < elo(2, "elo"));
    for (place, rating) in ratings.iter().enumerate() {
        let is_x = |game: &&Value| game["players"][usize::from(game["a"] == "o")] == place;
        let points = |game: &Value| match game["result"].as_str().unwrap() {
            "x_wins" => 1.0,
            "draw" => 0.5,
            _ => 0.0,
        };
        let as_x = games.iter().filter(is_x).map(points).sum::<f64>() / 40.0;
        assert!((rating["score_as_x"].as_f64().unwrap() - as_x).abs() < 1e-4);
    }
    assert_eq!((games.len(), run("match hard easy expert --sprt").code), (120, 2));
}
