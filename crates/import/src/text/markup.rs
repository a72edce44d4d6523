//! A line with its Markdown taken off, and what that Markdown said about it.

use std::borrow::Cow;

/// The rank of a line that is all bold, below the six of `#`.
const BOLD: u8 = 7;

#[derive(Debug, Default)]
pub(super) struct Plain<'a> {
    /// The words, with a tab between the cells of a table. Empty for a rule or a fence.
    pub text: Cow<'a, str>,
    pub heading: Option<u8>,
    pub is_item: bool,
    pub is_indented: bool,
    pub is_italic: bool,
    /// The length of the bold words that it opens with.
    pub bold: usize,
}

pub(super) fn plain(line: &str) -> Plain<'_> {
    let mut plain = Plain { is_indented: line.starts_with([' ', '\t']), ..Plain::default() };
    let mut text =
        line.trim_start_matches(|letter: char| letter.is_whitespace() || "\u{feff}>".contains(letter)).trim_end();
    if text.starts_with("```") || !text.contains(char::is_alphanumeric) && !text.contains('½') {
        return plain;
    }
    let hashes = text.bytes().take_while(|byte| *byte == b'#').count();
    if hashes > 1 || text.starts_with("# ") {
        plain.heading = Some(hashes.min(6) as u8);
        text = text.trim_matches(['#', ' ', '\t']);
    } else if let Some(rest) =
        text.strip_prefix(['-', '*', '+', '•', '▶', '▸']).filter(|rest| rest.starts_with([' ', '\t']))
    {
        plain.is_item = true;
        text = rest.trim_start();
        text = ["[ ] ", "[x] "].iter().find_map(|tick| text.strip_prefix(tick)).unwrap_or(text);
    }
    if let Some(number) = pattern!(r"^\d{1,3}[.)] +").find(text) {
        (text, plain.is_indented) = (&text[number.end()..], true);
    }
    if let Some((bold, rest)) = text.strip_prefix("**").and_then(|rest| rest.split_once("**")) {
        plain.bold = bold.len();
        if !plain.is_item && rest.trim_matches('*').is_empty() {
            plain.heading.get_or_insert(BOLD);
        }
    } else {
        plain.is_italic = text.starts_with(['*', '_']) && text.ends_with(['*', '_']);
    }
    let is_marked = text.bytes().any(|byte| matches!(byte, b'*' | b'_' | b'|' | b'\\' | b'`' | b'<' | b'&' | 0xc2))
        || ["](", "[["].iter().any(|link| text.contains(link));
    plain.text = if is_marked { unmarked(text).into() } else { text.into() };
    if let Some(spelt_out) = spell_out(&plain.text) {
        plain.text = spelt_out.into();
    }
    plain
}

/// Gives ordinary labels to the shorthand of character sheets: `Name..... Mira`, `(MU3)` and `S 9, I 16, W 11`.
fn spell_out(text: &str) -> Option<String> {
    let shorthand = [
        (text.contains("..."), pattern!(r"^([A-Za-z][A-Za-z ]*?) ?\.{3,} ?([^.]+)$"), "$1: $2"),
        (text.contains('('), pattern!(r"^([^(),:]+) \((?:F|C|T|MU|M-U|E|D|H) ?(\d\d?)\)([:,]|$)"), "$1, Level $2$3"),
        (
            text.contains('W'),
            pattern!(
                r"\bS:? ?(\d+)[,; ]+I:? ?(\d+)[,; ]+W:? ?(\d+)[,; ]+(?:[DC][a-z]?:? ?\d+[,; ]+){2}C[hH]?:? ?(\d+)"
            ),
            "Str $1, Int $2, Wis $3, Cha $4",
        ),
    ];
    shorthand.into_iter().filter(|(is_likely, ..)| *is_likely).fold(None, |done: Option<String>, (_, short, long)| {
        match short.replace(done.as_deref().unwrap_or(text), long) {
            Cow::Owned(longer) => Some(longer),
            Cow::Borrowed(_) => done,
        }
    })
}

fn unmarked(text: &str) -> String {
    let linked = pattern!(concat!(
        r"!\[\[?[^\[\]]*\]\]?(?:\([^()]*\))?",  // a picture
        r"|\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]", // [[page|words]]
        r"|\[([^\[\]]*)\]\([^()]*\)",           // [words](address)
        r"|</?[a-zA-Z][^<>]*>",
    ));
    let text = if text.contains(['[', '<']) { linked.replace_all(text, "$1$2") } else { text.into() };
    let text = html_escape::decode_html_entities(&text);
    let mut words = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '*' | '`' | '\\' => {}
            '|' => {
                words.truncate(words.trim_end_matches(' ').len());
                words.push('\t');
            }
            ' ' | '_' | '\u{a0}' if words.ends_with([' ', '\t']) => {}
            '_' | '\u{a0}' => words.push(' '),
            _ => words.push(letter),
        }
    }
    let words = words.trim_start_matches(' ').trim_end();
    words.strip_prefix('\t').unwrap_or(words).to_owned()
}
