//! The left side of a phrase: a pattern for what is said at the table.

use std::{ops::RangeInclusive, sync::Arc};

use super::{
    error::PhraseError,
    glossary::{Glossary, List},
};
use crate::text::{
    number::{self, Style},
    token::{Key, Kind, tokenize},
};

/// One step of a pattern.
#[derive(Clone, Debug)]
pub enum Node {
    Word(Key),
    /// The choices of one word each, sorted, so that they are tried in one step.
    OneOf(Box<[Key]>),
    /// `roll~`, with a key for each form of the verb.
    Verb(Box<[Key]>),
    /// `#`, `#th`, `+#`, `#1..5` or a number written out.
    Number(Style, RangeInclusive<i64>),
    /// `*`
    AnyWord,
    /// `<Name>`
    Capitalised,
    /// `...`
    Gap,
    /// `^`
    ClauseStart,
    /// `$`
    ClauseEnd,
    /// `(a|b)`; `[a|b]` has an empty choice as well.
    Choice(Vec<Vec<Node>>),
    /// `<name>`
    List(Arc<List>),
    /// `?(a)` or `!(a)`
    Beside {
        wanted: bool,
        node: Box<Node>,
    },
}

/// A whole pattern: conditions on what comes before, then the words to replace.
#[derive(Clone, Debug)]
pub struct Said {
    pub before: Vec<Node>,
    pub nodes: Vec<Node>,
}

impl Said {
    pub fn parse(text: &str, glossary: &Glossary) -> Result<Said, PhraseError> {
        let mut parser = Parser { rest: text.trim_start(), glossary, in_condition: false };
        let mut before = Vec::new();
        while let [b'?' | b'!', b'(' | b'<', ..] = parser.rest.as_bytes() {
            before.extend(parser.bracketed()?);
            parser.rest = parser.rest.trim_start();
        }
        let mut choices = parser.choices(None)?;
        let nodes = if choices.len() == 1 { choices.remove(0) } else { vec![Node::Choice(choices)] };
        if openers(&nodes, &mut |_| ()) { Ok(Said { before, nodes }) } else { Err(PhraseError::NothingSaid) }
    }
}

/// Reports each key that can open a match (`None` for any word), and says whether a match needs a token at all.
pub fn openers(nodes: &[Node], report: &mut impl FnMut(Option<Key>)) -> bool {
    nodes.iter().any(|node| {
        match node {
            Node::Word(key) => report(Some(*key)),
            Node::OneOf(keys) | Node::Verb(keys) => keys.iter().for_each(|key| report(Some(*key))),
            Node::Number(..) => report(Some(Key::NUMBER)),
            Node::AnyWord | Node::Capitalised => report(None),
            Node::Choice(choices) => return choices.iter().filter(|nodes| !openers(nodes, report)).count() == 0,
            Node::List(list) => return list.entries.iter().filter(|entry| !openers(&entry.said, report)).count() == 0,
            Node::Gap | Node::ClauseStart | Node::ClauseEnd | Node::Beside { .. } => return false,
        }
        true
    })
}

/// Parses patterns with `|` between them.
pub fn parse_choices(text: &str, glossary: &Glossary) -> Result<Vec<Vec<Node>>, PhraseError> {
    Parser { rest: text, glossary, in_condition: false }.choices(None)
}

struct Parser<'a> {
    rest: &'a str,
    glossary: &'a Glossary,
    in_condition: bool,
}

impl Parser<'_> {
    fn choices(&mut self, closer: Option<char>) -> Result<Vec<Vec<Node>>, PhraseError> {
        let (mut choices, mut words, mut nodes) = (Vec::new(), Vec::new(), Vec::new());
        loop {
            self.rest = self.rest.trim_start();
            let next = self.rest.chars().next();
            if next == closer || next == Some('|') {
                match nodes[..] {
                    [Node::Word(key)] => words.push(key),
                    _ => choices.push(nodes.split_off(0)),
                }
                nodes.clear();
                self.rest = self.rest.get(1..).unwrap_or_default();
                if next == closer {
                    words.sort_unstable();
                    choices.extend((!words.is_empty()).then(|| vec![Node::OneOf(words.into())]));
                    return Ok(choices);
                }
            } else if let (None, Some(closer)) = (next, closer) {
                return Err(PhraseError::Unclosed(closer));
            } else if let Some(node) = self.bracketed()? {
                nodes.push(node);
            } else {
                self.plain(&mut nodes)?;
            }
        }
    }

    fn bracketed(&mut self) -> Result<Option<Node>, PhraseError> {
        let text = self.rest;
        self.rest = text.get(1..).unwrap_or_default();
        Ok(match text.as_bytes() {
            [b'(', ..] => Some(Node::Choice(self.choices(Some(')'))?)),
            [b'[', ..] => Some(Node::Choice(self.choices(Some(']'))?.into_iter().chain([Vec::new()]).collect())),
            [b'<', ..] => {
                let (name, rest) = self.rest.split_once('>').ok_or(PhraseError::Unclosed('>'))?;
                self.rest = rest;
                Some(if name == "Name" { Node::Capitalised } else { Node::List(self.glossary.list(name)?) })
            }
            [sign @ (b'?' | b'!'), b'(' | b'<', ..] => {
                // Each level of nesting would multiply the time that a match takes.
                if std::mem::replace(&mut self.in_condition, true) {
                    return Err(PhraseError::NestedCondition);
                }
                let node = self.bracketed()?;
                self.in_condition = false;
                node.map(|node| Node::Beside { wanted: *sign == b'?', node: Box::new(node) })
            }
            [closer @ (b')' | b']'), ..] => return Err(PhraseError::Unopened(char::from(*closer))),
            _ => {
                self.rest = text;
                None
            }
        })
    }

    /// Everything up to the next space or bracket.
    fn plain(&mut self, nodes: &mut Vec<Node>) -> Result<(), PhraseError> {
        let end = self.rest.find(|c: char| c.is_whitespace() || matches!(c, '(' | ')' | '[' | ']' | '<' | '|'));
        let mut chunk;
        (chunk, self.rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        match chunk {
            "*" => nodes.push(Node::AnyWord),
            "..." => nodes.push(Node::Gap),
            "^" => nodes.push(Node::ClauseStart),
            "$" => nodes.push(Node::ClauseEnd),
            _ if chunk.bytes().all(|byte| byte.is_ascii_alphabetic()) && number::spelled(chunk).is_none() => {
                nodes.push(Node::Word(Key::of(chunk)))
            }
            _ if chunk.len() > 1 && chunk.ends_with('~') => {
                nodes.push(Node::Verb(self.glossary.verb(&chunk[..chunk.len() - 1]).map(|form| Key::of(&form)).into()));
            }
            _ => {
                while let Some((words, slot)) = chunk.split_once('#') {
                    let unsigned = words.strip_suffix('+');
                    nodes.extend(literal(unsigned.unwrap_or(words)));
                    let ordinal = slot.strip_prefix("th");
                    let style = unsigned.map(|_| Style::Signed).or(ordinal.map(|_| Style::Ordinal));
                    let bounds;
                    (bounds, chunk) = range(ordinal.unwrap_or(slot))?;
                    nodes.push(Node::Number(style.unwrap_or(Style::Plain), bounds));
                }
                nodes.extend(literal(chunk));
            }
        }
        Ok(())
    }
}

/// Reads the `1..5` that may follow a `#`.
fn range(text: &str) -> Result<(RangeInclusive<i64>, &str), PhraseError> {
    if !text.starts_with(|c: char| c.is_ascii_digit()) {
        return Ok((i64::MIN..=i64::MAX, text));
    }
    let bounds = text.split_once("..").and_then(|(low, high)| Some(low.parse().ok()?..=high.parse().ok()?));
    Ok((bounds.filter(|bounds| !bounds.is_empty()).ok_or_else(|| PhraseError::BadRange(text.into()))?, ""))
}

fn literal(text: &str) -> impl Iterator<Item = Node> {
    // Alone, `'s` would be a quotation mark and a letter, and the hyphen of `#th-level` a dash.
    let ending = text.len() > 1 && text.starts_with(['\'', '’']);
    let words =
        if text.len() > 1 && !text.ends_with(|c: char| c.is_ascii_digit()) { text.trim_matches('-') } else { text };
    let tokens = tokenize(if ending { "" } else { words }).into_iter().map(|token| match token.kind {
        Kind::Number(number) => Node::Number(number.style, number.value..=number.value),
        Kind::Word | Kind::Mark(_) => Node::Word(token.key),
    });
    ending.then(|| Node::Word(Key::of(text))).into_iter().chain(tokens)
}
