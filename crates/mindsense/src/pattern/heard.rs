//! The right side of a phrase: a template for what other minds hear.

use std::{ops::Range, sync::Arc};

use super::{
    error::PhraseError,
    glossary::Glossary,
    matcher::{Slots, Thought},
    said::{Node, Said},
};
use crate::text::english;

#[derive(Clone, Debug)]
enum Part {
    Text(String),
    /// `#`: the number as it was typed.
    Number,
    /// `fare~`, in each of its forms.
    Verb(Box<[String; 5]>),
    /// `{class}`: whatever matched `<class>`.
    List(String),
    /// `{1: green | 5: seasoned}`, by the first number, or with `%` by the first as a share of the second.
    Scale {
        percent: bool,
        steps: Vec<(i64, Heard)>,
    },
}

#[derive(Clone, Debug)]
pub struct Heard(Arc<[Part]>);

impl Heard {
    pub fn parse(mut text: &str, glossary: &Glossary) -> Result<Heard, PhraseError> {
        let mut parts = Vec::new();
        while let Some(at) = text.find(['{', '}', '#', '~']) {
            let (mut words, sign) = (&text[..at], text.as_bytes()[at]);
            text = &text[at + 1..];
            let part = match sign {
                b'#' => vec![Part::Number],
                b'~' => {
                    let verb;
                    (words, verb) = words.split_at(words.trim_end_matches(char::is_alphabetic).len());
                    vec![if verb.is_empty() { Part::Text("~".into()) } else { Part::Verb(glossary.verb(verb).into()) }]
                }
                b'{' => {
                    let inside;
                    (inside, text) = split_outside_braces(text, '}').ok_or(PhraseError::Unclosed('}'))?;
                    match glossary.wording(inside) {
                        Some(wording) => wording.0.to_vec(),
                        None if inside.contains([':', '|']) => vec![scale(inside, glossary)?],
                        None => vec![Part::List(inside.into())],
                    }
                }
                _ => return Err(PhraseError::Unopened('}')),
            };
            parts.push(Part::Text(words.into()));
            parts.extend(part);
        }
        parts.push(Part::Text(text.into()));
        Ok(Heard(parts.into()))
    }

    /// Checks that `said` has every slot that this template draws on.
    pub fn check(&self, said: &[Node]) -> Result<(), PhraseError> {
        let numbers = || most(said, &|node| matches!(node, Node::Number(..)));
        self.0.iter().try_for_each(|part| match part {
            Part::Number | Part::Scale { .. } if numbers() == 0 => Err(PhraseError::NoNumber),
            Part::Scale { percent: true, .. } if numbers() < 2 => Err(PhraseError::NoTotal),
            Part::Scale { steps, .. } => steps.iter().try_for_each(|(_, heard)| heard.check(said)),
            Part::List(name) if most(said, &|node| matches!(node, Node::List(list) if list.name == *name)) == 0 => {
                Err(PhraseError::NotSaid(name.clone()))
            }
            _ => Ok(()),
        })
    }

    /// What is heard for the tokens `span`, which `said` matched.
    pub fn render(&self, thought: &Thought, said: &Said, span: Range<usize>) -> String {
        let mut out = String::new();
        self.write_match(thought, &said.nodes, span, &mut out);
        out.truncate(out.trim_end().len());
        out
    }

    fn write_match(&self, thought: &Thought, nodes: &[Node], span: Range<usize>, out: &mut String) {
        let mut slots = Slots::default();
        thought.fill(nodes, span, &mut slots);
        self.write(thought, &slots, out);
    }

    fn write(&self, thought: &Thought, slots: &Slots, out: &mut String) {
        let number = |index: usize| slots.numbers.get(index).map(|&(value, _)| value);
        for part in self.0.iter() {
            match part {
                // A slot that was left empty must not leave its space behind.
                Part::Text(text) if out.is_empty() || out.ends_with(' ') => english::append(out, text.trim_start()),
                Part::Text(text) => out.push_str(text),
                Part::Number => out.extend(slots.numbers.first().map(|&(_, at)| thought.typed(at..at + 1))),
                Part::Verb(forms) => out.push_str(&forms[slots.verb_forms.first().copied().unwrap_or(0)]),
                Part::List(name) => {
                    if let Some((_, entry, span)) = slots.lists.iter().find(|(list, ..)| list.name == *name) {
                        match &entry.heard {
                            Some(heard) => heard.write_match(thought, &entry.said, span.clone(), out),
                            None => english::append(out, thought.typed(span.clone())),
                        }
                    }
                }
                Part::Scale { percent, steps } => {
                    let share = || number(0)?.saturating_mul(100).checked_div(number(1)?.max(1));
                    let value = if *percent { share() } else { number(0) };
                    let reached = steps.iter().rfind(|(from, _)| value.is_some_and(|value| value >= *from));
                    if let Some((_, heard)) = reached.or(steps.first()) {
                        heard.write(thought, slots, out);
                    }
                }
            }
        }
    }
}

/// The most nodes that pass `test` along any one way through a pattern.
fn most(nodes: &[Node], test: &dyn Fn(&Node) -> bool) -> usize {
    let inside = |node: &Node| match node {
        Node::Choice(choices) => choices.iter().map(|nodes| most(nodes, test)).max(),
        Node::List(list) => list.entries.iter().map(|entry| most(&entry.said, test)).max(),
        _ => None,
    };
    nodes.iter().map(|node| usize::from(test(node)) + inside(node).unwrap_or(0)).sum()
}

fn split_outside_braces(text: &str, separator: char) -> Option<(&str, &str)> {
    let mut depth = 0;
    text.split_once(|c| {
        let found = c == separator && depth == 0;
        depth += i32::from(c == '{') - i32::from(c == '}');
        found
    })
}

fn scale(text: &str, glossary: &Glossary) -> Result<Part, PhraseError> {
    let (mut steps, mut percent, mut rest) = (Vec::new(), false, Some(text));
    while let Some(text) = rest {
        let step;
        (step, rest) = split_outside_braces(text, '|').map_or((text, None), |(step, rest)| (step, Some(rest)));
        let bad = || PhraseError::BadStep(step.trim().into());
        let (from, words) = step.split_once(':').filter(|(_, words)| !words.trim().is_empty()).ok_or_else(bad)?;
        percent |= from.contains('%');
        let from = from.trim().trim_end_matches('%').parse().map_err(|_| bad())?;
        if steps.last().is_some_and(|(last, _)| *last >= from) {
            return Err(bad());
        }
        steps.push((from, Heard::parse(words.trim(), glossary)?));
    }
    Ok(Part::Scale { percent, steps })
}
