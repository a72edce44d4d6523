//! A line with its Markdown taken off, and what that Markdown said about it.

use std::borrow::Cow;

#[derive(Debug, Default)]
pub(super) struct Plain<'a> {
    /// The words, with a tab between the cells of a table. Empty for a rule or a fence.
    pub text: Cow<'a, str>,
    pub heading: Option<u8>,
    pub is_item: bool,
    pub is_numbered: bool,
    /// The spaces before it.
    pub indent: usize,
    pub is_italic: bool,
    /// The length of the bold words that it opens with.
    pub bold: usize,
    pub is_all_bold: bool,
    /// The line with its marks still on.
    pub marked: &'a str,
}

impl Plain<'_> {
    /// The last bold words that are within `words`.
    pub fn bold_in<'w>(&self, words: &'w str) -> Option<&'w str> {
        let spans = self.marked.split("**").skip(1).step_by(2).map(|bold| bold.trim_matches([' ', ':', '.', ',']));
        let found = spans
            .take(MOST_BOLD)
            .filter(|bold| !bold.is_empty())
            .filter_map(|bold| Some((words.rfind(bold)?, bold.len())));
        found.max().map(|(start, length)| &words[start..start + length])
    }
}

const MOST_BOLD: usize = 32;

pub(super) fn plain(line: &str) -> Plain<'_> {
    let mut plain = Plain { indent: line.len() - line.trim_start().len(), marked: line, ..Plain::default() };
    let is_edge = |letter: char| letter.is_whitespace() || is_box_drawing(letter);
    let mut text =
        line.trim_start_matches(|it| is_edge(it) || matches!(it, '\u{feff}' | '>')).trim_end_matches(is_edge);
    if text.starts_with("```") || !text.contains(char::is_alphanumeric) && !text.contains('½') {
        return plain;
    }
    let hashes = text.bytes().take_while(|byte| *byte == b'#').count();
    if hashes > 1 || text.starts_with("# ") {
        plain.heading = Some(hashes.min(6) as u8);
        text = text.trim_matches(['#', ' ', '\t']);
    } else if text.starts_with("= ") || text.starts_with("==") {
        plain.heading = Some(text.bytes().take(6).take_while(|byte| *byte == b'=').count() as u8);
        text = text.trim_matches(['=', ' ', '\t']);
    } else if let Some(tag) = text.strip_prefix("<h").filter(|tag| tag.starts_with(['1', '2', '3', '4', '5', '6'])) {
        plain.heading = Some(tag.as_bytes()[0] - b'0');
    } else if line[line.trim_end_matches(is_edge).len()..].contains(['─', '━', '═']) && !text.contains(is_box_drawing)
    {
        // Words set in a border head what is below it.
        plain.is_all_bold = true;
    } else if text.starts_with("--") && text.ends_with("--") {
        (text, plain.is_all_bold) = (text.trim_matches(['-', ' ']), true);
    } else if let Some(rest) =
        text.strip_prefix(['-', '*', '+', '•', '▶', '▸', '·', '◦', '‣']).filter(|rest| rest.starts_with([' ', '\t']))
    {
        plain.is_item = true;
        text = rest.trim_start();
        text = ["[ ] ", "[x] "].iter().find_map(|tick| text.strip_prefix(tick)).unwrap_or(text);
    }
    if plain.heading.is_some() {
        // Sites put a link to the heading itself after it.
        text = pattern!(r" (?:\[[^\[\]]*\]\([^()]*#[^()]*\)|\{#[^{}]*\})$").split(text).next().unwrap_or(text);
    }
    if let Some(number) = pattern!(r"^\d{1,3}[.)] +").find(text) {
        (text, plain.is_numbered) = (&text[number.end()..], true);
    }
    if let Some((bold, rest)) = text.strip_prefix("**").and_then(|rest| rest.split_once("**")) {
        plain.bold = bold.len();
        plain.is_all_bold = rest.trim_matches(['*', ':', ' ', '\\']).is_empty();
    } else {
        plain.is_italic = text.starts_with(['*', '_']) && text.ends_with(['*', '_']);
    }
    let is_marked = text.bytes().enumerate().any(|(at, byte)| match byte {
        b'*' | b'_' | b'|' | b'\\' | b'`' | b'<' | b'&' | b'^' | 0xc2 | 0xe2 => true,
        b'[' | b']' | b'\'' => ["](", "[[", "[/", "'''"].iter().any(|link| text[at..].starts_with(link)),
        _ => false,
    });
    plain.text = if is_marked { unmarked(text).into() } else { text.into() };
    // "Name... Mira" and "Mira......AC 5"
    if plain.text.contains('.') && plain.text.contains("...") {
        plain.text =
            pattern!(r"^([A-Za-z][A-Za-z ]*?) ?\.{3,}:? ?([^.]+)$").replace(&plain.text, "$1: $2").into_owned().into();
        plain.text = pattern!(r" ?\.{5,} ?").replace_all(&plain.text, "\t").into_owned().into();
    }
    plain
}

fn is_box_drawing(letter: char) -> bool {
    ('\u{2500}'..='\u{259f}').contains(&letter)
}

/// A line without its links, pictures and tags.
fn untagged(text: &str) -> String {
    let linked = pattern!(concat!(
        r"!\[\[?[^\[\]]*\]\]?(?:\([^()]*\))?",                          // a picture
        r"|\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]",                         // [[page|words]]
        r"|\[([^\[\]]*)\]\([^()]*\)",                                   // [words](address)
        r"|</?[a-zA-Z][^<>]*>|\[/?[biu]\]|'''|\\[a-z]+\*?\{([^{}]*)\}", // HTML, forums, wikis and LaTeX
    ));
    let text = pattern!(r"(?i-u)</t[dh]>|\|=").replace_all(text, "|");
    let text = pattern!(r"(?i) ?<br ?/?> ?([^ |])").replace_all(&text, "; $1");
    let text = linked.replace_all(&text, "$1$2$3");
    html_escape::decode_html_entities(&text).into_owned()
}

fn unmarked(text: &str) -> String {
    let has_tags = text.bytes().any(|byte| matches!(byte, b'<' | b'[' | b'=' | b'\'' | b'\\' | b'&'));
    let text: Cow<str> = if has_tags { untagged(text).into() } else { text.into() };
    let mut words = String::with_capacity(text.len());
    let mut rest = &*text;
    loop {
        // Most of a line is copied as it is.
        let mut last = b' ';
        let is_marked = |byte: u8| {
            let is_second_space = std::mem::replace(&mut last, byte) == b' ' && byte == b' ';
            is_second_space || matches!(byte, b'*' | b'`' | b'\\' | b'|' | b'^' | b'_' | 0x80..)
        };
        let (unchanged, marked) = rest.split_at(rest.bytes().position(is_marked).unwrap_or(rest.len()));
        words.push_str(unchanged);
        let Some(letter) = marked.chars().next() else { break };
        rest = &marked[letter.len_utf8()..];
        match letter {
            '*' | '`' | '\\' => {}
            '─' | '━' | '═' if words.ends_with([' ', '\t']) => {}
            '─' | '━' | '═' => words.push(' '),
            _ if matches!(letter, '|' | '^') || is_box_drawing(letter) => {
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
