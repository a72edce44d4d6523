//! An adventure as Markdown, which reads back as the same adventure.

use silvercord_rules::state::{Adventure, Paragraph, ParagraphKind, Position};

use crate::{BULLET, COMMANDS, EXAMPLES};

/// The adventure's file.
pub fn write(adventure: &Adventure) -> String {
    let mut blocks = Vec::new();
    for (at, segment) in adventure.segments() {
        let marks = match at {
            Position::SETUP => "#",
            Position { step: 0, .. } => "##",
            _ => "###",
        };
        blocks.push(format!("{marks} {}", escaped(segment.title.as_str())));
        blocks.extend(segment.paragraphs.chunk_by(|one, other| one.kind == other.kind).map(run_of_paragraphs));
        blocks.extend((!segment.lines.is_empty()).then(|| fenced(COMMANDS, segment.lines.iter().map(String::as_str))));
    }
    blocks.join("\n\n") + "\n"
}

/// Paragraphs that are all of one kind.
fn run_of_paragraphs(paragraphs: &[Paragraph]) -> String {
    let texts = paragraphs.iter().map(|paragraph| paragraph.text.as_str());
    let prose = texts.clone().map(|text| match text.strip_prefix(BULLET) {
        Some(item) => format!("- {}", escaped(item)),
        None => escaped(text),
    });
    match paragraphs[0].kind {
        ParagraphKind::ReadAloud => prose.map(|text| format!("> {text}")).collect::<Vec<_>>().join("\n>\n"),
        ParagraphKind::Advice => prose.collect::<Vec<_>>().join("\n\n"),
        ParagraphKind::Example => fenced(EXAMPLES, texts),
    }
}

fn fenced<'a>(info: &str, lines: impl Iterator<Item = &'a str>) -> String {
    format!("```{info}\n{}\n```", lines.collect::<Vec<_>>().join("\n"))
}

/// The text with a backslash before whatever Markdown would take for formatting.
fn escaped(text: &str) -> String {
    let text = text.trim();
    let after_number = text.len() - text.trim_start_matches(|letter: char| letter.is_ascii_digit()).len();
    let mut escaped = String::new();
    for (at, letter) in text.char_indices() {
        let is_markup = match letter {
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '#' => true,
            '&' => !text[at + 1..].starts_with(' '),
            '>' | '-' | '+' | '~' => at == 0,
            '.' | ')' => at == after_number && at > 0,
            _ => false,
        };
        escaped.extend(is_markup.then_some('\\').into_iter().chain([letter]));
    }
    escaped
}
