//! Nested values, as JSON, Python and NumPy print them.
//!
//! One lenient parser takes all three, since they differ only in quotes, commas and wrappers.

use std::borrow::Cow;
use std::io::Read;

use super::super::decode::{Lines, MAX_BYTES};
use super::super::{Advice, ReadOptions};
use super::fields::{self, Separator};

const MAX_DEPTH: usize = 16;

pub(super) struct Value {
    /// How many lines below the start of the outermost value it begins.
    pub line: usize,
    pub kind: Kind,
}

pub(super) enum Kind {
    Text(Box<str>),
    List(Vec<Value>),
    Object(Vec<(Box<str>, Value)>),
}

impl Value {
    pub fn text(&self) -> Option<&str> {
        match &self.kind {
            Kind::Text(text) => Some(text),
            _ => None,
        }
    }
}

/// Where the value begins, past `board =` or `np.array`.
fn opening(line: &str) -> Option<usize> {
    let at = line.find(['[', '(', '{'])?;
    let (before, after) = line.split_at(at);
    let before = before.trim_end();
    let is_name = |text: &str| text.chars().all(|c| c.is_alphanumeric() || "._ ".contains(c));
    let assigned =
        before.split_once(['=', ':']).is_some_and(|(name, rest)| is_name(name) && is_name(rest));
    let wraps_list = after.starts_with("([") && is_name(before);
    let continues =
        after[1..].trim_start().chars().next().is_none_or(|c| "[({'\"-012XOxoN".contains(c));
    (before.is_empty() || wraps_list || (assigned && continues)).then_some(at)
}

/// Whether a value starts on the line. A lone list of marks is left to be a row of something.
pub(super) fn starts(line: &str, options: &ReadOptions) -> bool {
    let inner = fields::unbracketed(line);
    if inner.len() == line.len() {
        let opens = opening(line).is_some_and(|at| at > 0 || !is_aside(line));
        return opens && Separator::of(line) != Separator::Boxes;
    }
    let is_mark = |text: &str| text.chars().count() <= 1 || fields::mostly_cells(&[text], options);
    !inner.split(['"', '\'']).skip(1).step_by(2).all(is_mark)
}

/// `(a) the first game` and `[draft] boards` are titles.
fn is_aside(line: &str) -> bool {
    let closed = line.find([']', ')']).filter(|&at| !line[1..at].contains(['[', '(', '{', ',']));
    !line.starts_with('{')
        && closed.is_some_and(|at| {
            line[at + 1..].contains(char::is_alphabetic) && !line[at..].contains('[')
        })
}

/// Reads the value that starts on the next line, and says how many lines are left to skip.
pub(super) fn read<R: Read>(lines: &mut Lines<R>) -> (usize, Result<Value, Advice>) {
    let first = lines.peek(0).unwrap_or_default();
    let mut text = first[opening(first).unwrap_or(0)..].to_string();
    // A line that opens as this one does is the next record, even if this one was cut short.
    let opener = text.trim_end().find(|c| !"[({".contains(c)).map(|end| text[..end].to_string());
    let is_next_record = |line: &str| {
        let rest = opener.as_deref().and_then(|opener| line.strip_prefix(opener));
        rest.is_some_and(|rest| !rest.starts_with(['[', '(', '{']))
    };
    let (mut depth, mut too_long) = (depth_change(&text), false);
    while depth > 0 {
        let Some(line) = lines.peek(1).filter(|line| !is_next_record(line)) else { break };
        depth += depth_change(line);
        too_long |= text.len() + line.len() >= MAX_BYTES;
        if !too_long {
            text.extend(["\n", line]);
        }
        lines.skip(1);
    }
    if too_long {
        return (
            1,
            Err(Advice::new("the value is over 16 MiB long: write JSON Lines, one board a line")),
        );
    }
    (1, Parser { rest: &text, line: 0 }.document())
}

fn depth_change(line: &str) -> isize {
    let (mut rest, mut depth) = (line, 0);
    while let Some(at) = rest.find(['[', '(', '{', ']', ')', '}', '"', '\'', '#']) {
        rest = &rest[at..];
        let (change, length) = match rest.as_bytes()[0] {
            b'[' | b'(' | b'{' => (1, 1),
            b']' | b')' | b'}' => (-1, 1),
            b'#' => break,
            _ => (0, string_length(rest).unwrap_or(rest.len())),
        };
        (rest, depth) = (&rest[length..], depth + change);
    }
    depth
}

/// The length of the string that the text starts with, quotes included.
fn string_length(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut at = 1;
    while *bytes.get(at).filter(|&&byte| byte != b'\n')? != bytes[0] {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    Some(at + 1)
}

struct Parser<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Parser<'a> {
    /// One value, or several side by side, which count as a list.
    fn document(&mut self) -> Result<Value, Advice> {
        let mut values = vec![self.value(1)?];
        while self.peek().is_some_and(|c| "[({".contains(c)) {
            values.push(self.value(2)?);
        }
        if self.peek().is_some_and(|c| "])}".contains(c)) {
            return Err(Advice::new("a bracket is closed that was never opened: remove it"));
        }
        Ok(if values.len() == 1 {
            values.remove(0)
        } else {
            Value { line: 0, kind: Kind::List(values) }
        })
    }

    /// The next character that matters. Commas do not, since NumPy prints none.
    fn peek(&mut self) -> Option<char> {
        loop {
            let c = self.rest.chars().next()?;
            if c == '#' || self.rest.starts_with("//") {
                self.take(self.rest.find('\n').unwrap_or(self.rest.len()));
            } else if c.is_whitespace() || c == ',' || c == ';' {
                self.line += usize::from(c == '\n');
                self.take(c.len_utf8());
            } else {
                return Some(c);
            }
        }
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn value(&mut self, depth: usize) -> Result<Value, Advice> {
        let first = self
            .peek()
            .ok_or_else(|| Advice::new("a bracket is never closed: the value is cut short"))?;
        let line = self.line;
        let kind = match first {
            '[' | '(' | '{' if depth > MAX_DEPTH => {
                return Err(Advice::new(format!(
                    "lists are nested over {MAX_DEPTH} deep: flatten them"
                )));
            }
            '[' | '(' | '{' => return self.container(depth),
            ']' | ')' | '}' | ':' | '=' => {
                return Err(Advice::new(format!(
                    "a stray {first} stands where a value should: check the brackets"
                )));
            }
            '"' | '\'' => Kind::Text(self.string()?.into()),
            _ => {
                let end = self.rest.find(|c: char| c.is_whitespace() || ",;:=[](){}".contains(c));
                let word = self.take(end.unwrap_or(self.rest.len()));
                // `array(...)` and `np.int64(...)` only wrap their argument.
                if self.rest.starts_with('(') {
                    return self.value(depth);
                }
                Kind::Text(word.into())
            }
        };
        Ok(Value { line, kind })
    }

    fn container(&mut self, depth: usize) -> Result<Value, Advice> {
        let line = self.line;
        let opener = self.take(1);
        let closer = match opener {
            "[" => ']',
            "(" => ')',
            _ => '}',
        };
        let (mut items, mut members) = (Vec::new(), Vec::new());
        while self.peek() != Some(closer) {
            let item = self.value(depth + 1)?;
            match (self.peek(), item.kind) {
                (Some(':' | '='), Kind::Text(name)) => {
                    self.take(1);
                    members.push((name, self.value(depth + 1)?));
                }
                (_, kind) => items.push(Value { line: item.line, kind }),
            }
        }
        self.take(1);
        Ok(match (opener, items.len()) {
            ("(", 1) => items.remove(0),
            ("{", 0) => Value { line, kind: Kind::Object(members) },
            _ => Value { line, kind: Kind::List(items) },
        })
    }

    fn string(&mut self) -> Result<Cow<'a, str>, Advice> {
        let length = string_length(self.rest)
            .ok_or_else(|| Advice::new("a quote is never closed: close it"))?;
        let quoted = self.take(length);
        let inner = &quoted[1..length - 1];
        let unescaped =
            inner.contains('\\').then(|| serde_json::from_str(&format!("\"{inner}\"")).ok());
        Ok(unescaped.flatten().map_or(Cow::Borrowed(inner), Cow::Owned))
    }
}
