//! The page's links, such as `https://example.org/?opponent=easy#3x3k3-b2-a1`. The game follows the `#`.

use percent_encoding::percent_decode_str;

use super::game;

/// What a message may put straight after a link.
const PUNCTUATION: [char; 12] = ['.', ',', ';', ':', '!', '?', ')', ']', '}', '>', '"', '\''];

/// What follows the `#`, if the word is such a link.
pub(crate) fn fragment(word: &str) -> Option<&str> {
    let (address, fragment) = word.split_once('#')?;
    (address.contains(['/', '?']) && game::names_rules(fragment)).then_some(fragment)
}

/// The game's notation, without any punctuation that a message has put after the link.
pub fn game_in(fragment: &str) -> String {
    let whole = percent_decode_str(fragment).decode_utf8_lossy();
    // A full stop may also be an empty cell, so no more comes off than must.
    let shorter = |text: &&str| text.strip_suffix(PUNCTUATION).map(str::len).map(|it| &whole[..it]);
    let mut endings = std::iter::successors(Some(&*whole), shorter);
    endings.find(|text| game::parse(text).is_ok()).unwrap_or(&whole).into()
}
