//! Small pieces of English.

/// `a, b or c`, cut short where there are many.
pub(crate) fn list(items: &[impl ToString], conjunction: &str) -> String {
    const SHOWN: usize = 8;
    let mut words: Vec<_> = items.iter().map(ToString::to_string).collect();
    if words.len() > SHOWN {
        words.splice(SHOWN - 1.., [format!("{} others", items.len() - SHOWN + 1)]);
    }
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => words.concat(),
    }
}

/// `1 game` or `2 games`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `four`, or `12`.
pub(crate) fn number(count: usize) -> String {
    let words = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    words.get(count).map_or(count.to_string(), |word| word.to_string())
}
