//! The reader's one rule: all that an input holds or states is obeyed, noted or refused.

use noughts::{Advice, Entry, Mark, Reader, Rules};

use crate::support::{case_path, cases, options};

fn read(text: impl AsRef<[u8]>, flags: &str) -> (Vec<Entry>, Vec<Advice>) {
    let mut reader = Reader::new(text.as_ref(), options(flags));
    (reader.by_ref().collect(), reader.take_notes())
}

/// Each position as the start of a game, which shows its `k` and turn, or else `!` and the cause.
fn shown(text: &str, flags: &str) -> String {
    let show = |entry: &Entry| match entry.position() {
        Ok(&position) => noughts::Game::starting_at(position).to_string(),
        Err(error) => format!("!{error}"),
    };
    read(text, flags).0.iter().map(show).collect::<Vec<_>>().join("; ")
}

#[track_caller]
fn each_reads_as(expected: &str, texts: &[&str]) {
    for text in texts {
        assert_eq!(shown(text, ""), expected, "{text}");
    }
}

#[test]
fn the_sample_inputs_are_read_or_refused_as_listed() {
    for [file, flags, must, boards] in cases("inputs.tsv") {
        let (entries, notes) =
            read(std::fs::read(case_path("inputs").join(&file)).unwrap(), &flags);
        let found: Vec<_> = entries.iter().filter_map(|it| Some(it.board()?.to_string())).collect();
        if must.contains("refuse") && found.is_empty() {
            continue;
        }
        assert_eq!((found.join(" "), found.len()), (boards, entries.len()), "{file}");
        assert!(!must.contains("note") || !notes.is_empty(), "{file}");
        assert!(!must.contains("k is 3") || entries[0].k() == Some(3), "{file}");
    }
}

#[test]
fn games_as_people_hold_them() {
    each_reads_as(
        "3x3k3 O../.X./..X o",
        &[
            "1. b2 a1 2. c3",
            "1.b2 a1\n2.c3",
            "1) b2\n2) a1\n3) c3",
            "1. b2\na1 2.\nc3",
            "|| O ||   ||   ||\n||   || X ||   ||\n||   ||   || X ||",
            "||O|.|.||\n||.|X|.||\n||.|.|X||",
            r#"{"moves": {"0": "b2 a1 c3"}}"#,
            r#"{"games": [["b2", "a1", "c3"]]}"#,
            "12. b2 a1 c3",
            "b2a1c3",
            "X: b2, O: a1, X: c3",
            "X b2\nO a1\nX c3",
            "1. b2 a1\n\n2. c3 # O gave up",
            "_O_|___|___\n___|_X_|___\n___|___|_X_",
            "O . .\n. X .\n. . X\nO to move",
            r#"{"board": "O../.X./..X", "width": 300, "height": 300, "to_move": "computer"}"#,
            "# kNN, k=1\nO../.X./..X",
            "Xb2 Oa1 Xc3",
            "Game 1: b2 a1 c3 *",
            "b2 -> a1?? -> c3! 1-0",
            "7,b2 a1 c3,won",
            r#"{"moves": ["b2", "a1", "c3"]}"#,
            "Piskvorky 3x3, 2:2, 0\n2,2,10\n1,1,0\n3,3,5\none.zip\ntwo.zip\n-1\n0,Freestyle",
            "(;GM[4]SZ[3]C[a ) comment]\n;B[bb]\n;W[aa];B[cc])",
            "(;GM[4]SZ[3]AB[bb]AW[aa];B[cc])",
        ],
    );
    each_reads_as(
        "3x3k3 X../.O./... o",
        &["O b2 X a1", "3x3k3 o b2 a1", "(;GM[4]SZ[3];W[bb];B[aa])", "O opens\nb2 a1"],
    );
    each_reads_as(
        "3x4k3 ...X/..../.... o",
        &["Piskvorky 4x3, 1:1, 0\n4,1,0", "(;GM[4]SZ[4:3];B[da])"],
    );
}

#[test]
fn what_is_stated_is_obeyed() {
    each_reads_as(
        "3x4k4 XO../..../.... o",
        &[
            "k = 4, O to move\nXO..\n....\n....",
            "Board size: 3x4\n4 in a row wins\nO b1 X a1",
            r#"{"board": "XO../..../....", "k": 4, "xIsNext": false}"#,
            "# k: 4\n\nXO..\n....\n....\nO to play",
            "3x4k4\nXO..\n....\n....\n\nO opened.",
            "XO../..../....  (k = 4, O opened)",
            r#"{"board": "XO..........", "size": "3x4", "k": 4, "toMove": "O"}"#,
            r#"{"k": 4, "first": "o", "games": [{"rows": 3, "cols": 4, "cells": [1,2,0,0,0,0,0,0,0,0,0,0]}]}"#,
            r#"{"board": [[1,2,0,0],[0,0,0,0],[0,0,0,0]], "k": 4.0, "to_move": 2}"#,
            "id,layout,K,to move\n1,XO../..../....,4,o",
            "            board  k to_move\n0  XO../..../....  4       o",
            "k,to_move,board\n4,o,\"[[1, 2, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]\"",
        ],
    );
}

#[test]
fn headings_place_the_cells() {
    each_reads_as(
        "3x3k3 XO./.../... x",
        &[
            "topMiddle,topLeft,topRight,midLeft,center,midRight,lowLeft,lowMid,lowRight\no,x,b,b,b,b,b,b,b",
            "x0y0,x0y1,x0y2,x1y0,x1y1,x1y2,x2y0,x2y1,x2y2\nx,b,b,o,b,b,b,b,b",
            "won,c2,c1,c3,c4,c5,c6,c7,c8,c9\n0,2,1,0,0,0,0,0,0,0",
            "{2: 'O', 1: 'X', 3: ' ', 4: ' ', 5: ' ', 6: ' ', 7: ' ', 8: ' ', 9: ' '}",
            "TL,TM,TR,ML,MM,MR,BL,BM,BR,note\nx,o,b,b,b,b,b,b,b,\"two\nlines\"",
        ],
    );
}

#[test]
fn what_is_not_obeyed_is_noted() {
    for (text, flags, note) in [
        (r#"{"board": "XO../..../....", "k": 4}"#, "-k 3", "4 in a row"),
        (r#"{"board": "XO./.../...", "to_move": "o"}"#, "--first x", "X was taken to move"),
        (r#"{"board": "XO./.../...", "player": "o"}"#, "", "first=o"),
        (r#"{"board": "XO./.../...", "side": 2}"#, "", "first=o"),
        (r#"{"board": "XO./.../...", "moves": ["b2", "c3"]}"#, "", "were not played"),
        (r#"{"board": "XO./.../...", "next": "XO./.X./..."}"#, "", "passed over"),
        ("Connect three\nXO..\n....\n....\n....", "", "k=3"),
        ("XO./.../... b2", "", "label"),
        ("X../.../...\n\nO to move\n\nX../.O./...", "", "X was taken to move"),
        ("(;GM[1]SZ[15];B[hh])", "", "another game"),
        ("XO./.../...", "--marks 1,2,0", "none of the marks"),
        ("XO..........", "", "size=3x4"),
        ("b2\na1\nc3", "", "game of one move"),
        ("(;GM[4]RU[Caro];B[hh])", "", "Caro"),
        ("(;GM[4];B[hh](;W[aa])(;W[bb]))", "", "main line"),
        (
            "9 . . . . . . . . .\n8 X . . . . . . . .\n7 . . . . . . . . .\n6 . . . . . . . . .\n5 . . . . . . . . .\n4 . . . . . . . . .\n3 . . . . . . . . .\n2 . . . . . . . . .\n1 . . . . . . . . .",
            "",
            "from the top",
        ),
    ] {
        let (entries, notes) = read(text, flags);
        assert!(entries.iter().all(|it| it.position().is_ok()), "{text}: {entries:?}");
        assert!(notes.iter().any(|it| it.to_string().contains(note)), "{text}: {notes:?}");
    }
}

#[test]
fn a_refusal_names_the_true_cause() {
    for (text, flags, cause) in [
        ("XO./.../... b2 c3", "", "moves stand beside"),
        ("XO./.../... XO./.X./...", "", "2 boards"),
        ("XO.\nhello\nthere\n.X.\nO..", "", "row"),
        ("XO.\nthen came\n.X.\nO..", "", "between the rows"),
        ("1. b2 a1\n3. c3 a3", "", "numbers go wrong at 2"),
        ("X: b2\nO: a1\nX: 3c", "", "move 3"),
        ("X: b2\nO: a1\nInvalid move\nX: c3", "", "Invalid"),
        ("1. b2 a1\n2. c3 a3\nb1", "", "numbers go wrong at 3"),
        ("game,player,cell\n1,X,b2\n1,O,a1", "", "no board found in this table"),
        ("X O .   X O .\n. . .   . X .\n. . .   . . .", "", "side by side"),
        ("???\n.X.\n..O", "", "not a mark"),
        ("· · ·\n· ● ·\n· · ○", "", "marks=●,○,·"),
        ("(;GM[4]SZ[15];QPR[hh,hg,jf];B[gg])", "", "QPR"),
        ("Piskvorky 15x15, 8:8, 0\n8,8,0\n7;9;1\n-1", "", "not a move"),
        ("  a b c\n1 . . .\n2 . B W\n3 . . .", "", "marks=B,W,."),
        ("  a b c\n1 . . .\n2 . D .\n3 . . .", "", "not a mark"),
        (". . .\n. B .\n. . .", "", "may be a stone"),
        ("⬜⬜⬜\n⬜⬛⬜\n⬜⬜⬜", "", "may be a stone"),
        ("Notes\n,,\n,,\n,,\nMore notes", "", "no board"),
        ("1 1\n0 0\n1 1", "", "moves or rows"),
        (r#"{"black": ["b2", "c3"], "white": ["a1"]}"#, "", "whole games, or the stones"),
        (r#"{"moves": [["b2", "c3"], ["a1", "a3"]]}"#, "", "whole games, or the stones"),
        (r#"{"x": [[1,0,0],[0,0,0],[0,0,0]], "o": [[0,1,0],[0,0,0],[0,0,0]]}"#, "", "stones"),
        (
            "X O . . . . . . .\nX . . . O . . . .",
            "",
            "size=3x3. If they are one board, use size=2x9",
        ),
        ("Moves: 1. a1 b1 2. oops c2 3.\nc3", "", "oops"),
        ("X b2 X a1", "", "twice running"),
        ("3x3k3 o b2", "--first x", "O opened"),
        ("3x3k3 b2", "-k 2", "not 2 in a row"),
        ("  a b\n1 X O .\n2 . . .", "", "axis names 2"),
        (r#"{"board": "XO./.../...", "to_move": "white"}"#, "", "to_move"),
        (r#"{"board": "XO./.../...", "size": 4}"#, "", "size stated"),
        ("TL,TM,TR,ML,MM,MR,BL,BM,z\nx,o,b,b,b,b,b,b,b", "", "name 8 cells"),
        ("[[[1,0],[0,0],[0,1]],[[0,0],[0,0],[0,0]],[[0,0],[0,0],[0,0]]]", "", "plane"),
        ("(;GM[1]SZ[19];B[aa])", "", "not five in a row"),
        ("(;GM[4];B[hh];W[ii]", "", "cut short"),
        ("Piskvorky 15x15, 8:8, 0\n8,8,0\noops\n9,9,0", "", "in its place"),
        ("[['X', 'O', ' ']]", "--format json", "well-formed"),
        ("X,O,\n,X,\nO,,X", "--format csv", "no board found in this table"),
        ("XO-/---/---", "--format notation", "is not"),
    ] {
        let shown = shown(text, flags);
        assert!(
            shown.starts_with('!') && shown.contains(cause) && !shown.contains("; "),
            "{text}: {shown}"
        );
    }
}

#[test]
fn a_format_turns_guessing_off() {
    let nine = "X........\n".to_string() + &".........\n".repeat(8);
    assert_eq!(read(&nine, "--format grid").0[0].board().unwrap().size().area(), 81);
    assert_eq!(read(&nine, "--format csv").0.len(), 9);
}

#[test]
fn a_hint_on_numbers_reads_the_whole_table_rightly() {
    let positions: Vec<_> = Rules::CLASSIC.positions().unwrap().skip(1).step_by(20).collect();
    for [x, o, empty] in [[1, 0, -1], [0, 1, -1], [1, -1, 0], [2, 1, 0], [0, 1, 2], [1, 0, 2]] {
        let number = |mark| match mark {
            Some(Mark::X) => x,
            Some(Mark::O) => o,
            None => empty,
        };
        let row = |it: &noughts::Position| {
            it.rules()
                .size()
                .cells()
                .map(|cell| format!("{},", number(it.board().get(cell))))
                .collect::<String>()
                + "label\n"
        };
        let (entries, _) = read(positions.iter().map(row).collect::<String>(), "");
        for entry in entries {
            let advice = entry.position().unwrap_err().advice();
            let marks: Vec<_> =
                advice.cures().filter(|it| it.1 == "marks").map(|it| it.2).collect();
            assert_eq!(marks, [format!("{x},{o},{empty}")]);
        }
    }
}

#[test]
fn what_was_once_misread_is_read_rightly_or_refused() {
    for [file, flags, must, boards] in cases("misread.tsv") {
        let (entries, notes) =
            read(std::fs::read(case_path("misread").join(&file)).unwrap(), &flags);
        let found: Vec<_> = entries.iter().filter_map(|it| Some(it.board()?.to_string())).collect();
        let is_read =
            must.contains("read") && found.join(" ") == boards && found.len() == entries.len();
        let is_noted = must.contains("note") && !notes.is_empty();
        assert!(
            found.is_empty() && entries.len() == 1 || is_read || is_noted,
            "{file}: {entries:?}"
        );
    }
}
