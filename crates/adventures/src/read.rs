//! Markdown in, an adventure out. Formatting is dropped, so that all of its text is plain.

use std::collections::BTreeMap;

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use silvercord_rules::command::is_blank;
use silvercord_rules::name::BadText;
use silvercord_rules::state::{Adventure, Paragraph, ParagraphKind, Position, Scene, Segment};
use silvercord_rules::{Code, Command, Refusal, Start};

use crate::{BULLET, COMMANDS, EXAMPLES};

/// Bytes in an adventure's file.
pub const FILE_BYTES: usize = 2 << 20;

/// Reads a file, in UTF-8 or with a byte order mark. A refusal's cause begins with the line at fault.
pub fn read(file: &[u8]) -> Result<Start, Refusal> {
    if file.len() > FILE_BYTES {
        return Err(Refusal::new(Code::Limit, format!("An adventure's file is at most {} MiB.", FILE_BYTES >> 20)));
    }
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(file);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let line_ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let line_at = |offset: usize| line_ends.partition_point(|end| *end < offset) + 1;
    if is_malformed {
        let line = line_at(text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default());
        return Err(mistake(line, "This is not UTF-8 text. Save the file as Markdown, in UTF-8."));
    }

    let (body, mut reader) = (after_front_matter(&text), Reader::default());
    for (event, range) in
        Parser::new_ext(&text[body..], Options::ENABLE_TABLES | Options::ENABLE_GFM).into_offset_iter()
    {
        reader.take(event, line_at(body + range.start))?;
    }
    let adventure = reader.adventure.ok_or_else(|| no_title(1))?;
    let start = Start { line_numbers: reader.line_numbers, ..Start::new(adventure) };
    start.check()?;
    Ok(start)
}

/// Where the text begins, after the settings that some editors keep at the top.
fn after_front_matter(text: &str) -> usize {
    match Parser::new_ext(text, Options::ENABLE_YAML_STYLE_METADATA_BLOCKS).into_offset_iter().next() {
        Some((Event::Start(Tag::MetadataBlock(_)), range)) => range.end,
        _ => 0,
    }
}

fn mistake(line: usize, cause: impl std::fmt::Display) -> Refusal {
    Refusal::new(Code::Syntax, format!("Line {line}: {cause}"))
}

fn no_title(line: usize) -> Refusal {
    mistake(line, "An adventure begins with its title, on a line such as \"# The Mill\".")
}

#[derive(Default)]
struct Reader {
    adventure: Option<Adventure>,
    line_numbers: BTreeMap<Position, Vec<usize>>,
    /// The segment being read.
    at: Position,
    /// The text of the block being read, and the line that it began on.
    text: String,
    line: usize,
    /// The bullet or number that the next paragraph begins with.
    marker: String,
    /// For each quote around the text, whether it is to be read aloud. A callout such as `[!NOTE]` is not.
    quotes: Vec<bool>,
    /// For each list around the text, the next number if it is numbered.
    lists: Vec<Option<u64>>,
    /// A code block's info string, or a link's address.
    label: String,
}

impl Reader {
    fn take(&mut self, event: Event, line: usize) -> Result<(), Refusal> {
        match event {
            Event::Text(text) | Event::Code(text) | Event::Html(text) => self.text.push_str(&text),
            Event::InlineHtml(html) => self.text.push_str(if is_comment(&html) { "" } else { &html }),
            Event::SoftBreak => self.text.push(' '),
            Event::HardBreak => self.begin_block(line + 1)?,
            Event::Start(Tag::Link { dest_url, .. }) => self.label = dest_url.into_string(),
            Event::End(TagEnd::Link) if self.label.contains("://") && !self.text.ends_with(&self.label) => {
                self.text.extend([" (", &self.label, ")"]);
            }
            Event::Start(Tag::TableCell) if !self.text.is_empty() => self.text.push_str(" · "),
            Event::Start(Tag::Emphasis | Tag::Strong | Tag::Image { .. } | Tag::TableCell)
            | Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Image | TagEnd::TableCell | TagEnd::Link) => {}
            Event::Start(tag) => {
                self.begin_block(line)?;
                self.open(tag);
            }
            Event::End(tag) => self.close(tag)?,
            _ => {}
        }
        Ok(())
    }

    fn begin_block(&mut self, line: usize) -> Result<(), Refusal> {
        self.end_paragraph()?;
        self.line = line;
        Ok(())
    }

    fn open(&mut self, tag: Tag) {
        match tag {
            Tag::BlockQuote(callout) => self.quotes.push(callout.is_none()),
            Tag::List(first) => self.lists.push(first),
            Tag::Item => {
                let number = self.lists.last_mut().and_then(|next| next.replace((*next)? + 1));
                self.marker = number.map_or_else(|| BULLET.to_owned(), |number| format!("{number}. "));
            }
            Tag::CodeBlock(CodeBlockKind::Fenced(info)) => {
                self.label = info.split_whitespace().next().unwrap_or_default().to_lowercase();
                self.line += 1;
            }
            _ => self.label.clear(),
        }
    }

    fn close(&mut self, tag: TagEnd) -> Result<(), Refusal> {
        match tag {
            TagEnd::Heading(level) if level <= HeadingLevel::H3 && self.quotes.is_empty() && self.lists.is_empty() => {
                return self.end_heading(level);
            }
            TagEnd::CodeBlock => return self.end_code_block(),
            TagEnd::HtmlBlock if is_comment(&self.text) => self.text.clear(),
            _ => self.end_paragraph()?,
        }
        match tag {
            TagEnd::BlockQuote(_) => drop(self.quotes.pop()),
            TagEnd::List(_) => drop(self.lists.pop()),
            TagEnd::Item => self.marker.clear(),
            _ => {}
        }
        Ok(())
    }

    fn take_words(&mut self) -> String {
        std::mem::take(&mut self.text).split_whitespace().collect::<Vec<_>>().join(" ")
    }

    fn end_heading(&mut self, level: HeadingLevel) -> Result<(), Refusal> {
        let title = self.take_words().parse().map_err(|error| mistake(self.line, error))?;
        let segment = Segment::new(title);
        match (level, &mut self.adventure) {
            (HeadingLevel::H1, None) => self.adventure = Some(Adventure { setup: segment, scenes: Vec::new() }),
            (_, None) => return Err(no_title(self.line)),
            (HeadingLevel::H1, Some(_)) => {
                return Err(mistake(self.line, "An adventure has one title. A scene's heading begins with ##."));
            }
            (HeadingLevel::H2, Some(adventure)) => {
                adventure.scenes.push(Scene { opening: segment, steps: Vec::new() });
                self.at = Position::opening(adventure.scenes.len());
            }
            (_, Some(adventure)) => {
                let outside = || mistake(self.line, "A step belongs to a scene. Put a ## heading above it.");
                adventure.scenes.last_mut().ok_or_else(outside)?.steps.push(segment);
                self.at.step += 1;
            }
        }
        Ok(())
    }

    fn end_paragraph(&mut self) -> Result<(), Refusal> {
        let words = self.take_words();
        if words.is_empty() {
            return Ok(());
        }
        let is_aloud = self.quotes.last() == Some(&true);
        let words = std::mem::take(&mut self.marker) + &words;
        self.add_paragraph(if is_aloud { ParagraphKind::ReadAloud } else { ParagraphKind::Advice }, &words)
    }

    fn add_paragraph(&mut self, kind: ParagraphKind, words: &str) -> Result<(), Refusal> {
        let text = match words.parse() {
            Ok(text) => text,
            Err(BadText::Empty) => return Ok(()),
            Err(error) => return Err(mistake(self.line, error)),
        };
        self.segment()?.paragraphs.push(Paragraph { kind, text });
        Ok(())
    }

    fn end_code_block(&mut self) -> Result<(), Refusal> {
        let block = std::mem::take(&mut self.text);
        for (number, line) in (self.line..).zip(block.lines().map(str::trim)) {
            self.line = number;
            match self.label.as_str() {
                COMMANDS | EXAMPLES if is_blank(line) => {}
                COMMANDS => {
                    self.segment()?.lines.push(line.to_owned());
                    self.line_numbers.entry(self.at).or_default().push(number);
                }
                EXAMPLES => {
                    line.parse::<Command>().map_err(|error| mistake(number, Refusal::from(error)))?;
                    self.add_paragraph(ParagraphKind::Example, line)?;
                }
                // Left as advice, it would silently never run.
                _ if line.contains(' ') && line.parse::<Command>().is_ok() => {
                    let cause = "This reads as a command, so its block must begin with ```cord, or with ```example.";
                    return Err(mistake(number, cause));
                }
                _ => {
                    self.text.push_str(line);
                    self.end_paragraph()?;
                }
            }
        }
        Ok(())
    }

    fn segment(&mut self) -> Result<&mut Segment, Refusal> {
        self.adventure.as_mut().and_then(|adventure| adventure.get_mut(self.at)).ok_or_else(|| no_title(self.line))
    }
}

fn is_comment(html: &str) -> bool {
    html.trim().strip_prefix("<!--").and_then(|rest| rest.split_once("-->")).is_some_and(|(_, after)| after.is_empty())
}
