//! Text on its way to standard output: coloured and wrapped for a terminal, and plain for anything else.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use serde::Serialize;
use silvercord_rules::{Hint, Reply, Sentence, Tone};
use textwrap::core::display_width;
use textwrap::{Options, WordSplitter};

/// Longer lines are hard to read, however wide the window is.
const WIDEST: usize = 100;

/// Nothing that is put on a page shows until [`Page::show`], so a caller can save first.
pub struct Page {
    waiting: Vec<u8>,
    has_colour: bool,
    is_terminal: bool,
}

impl Page {
    pub fn new() -> Self {
        let has_colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        Self { waiting: Vec::new(), has_colour, is_terminal: io::stdout().is_terminal() }
    }

    /// Shows one sentence, which is all that some subcommands have to say.
    pub fn announce(text: impl Into<String>) -> anyhow::Result<()> {
        let mut page = Self::new();
        page.say(Tone::Story, text);
        Ok(page.show()?)
    }

    /// Adds a line in this tone.
    pub fn say(&mut self, tone: Tone, text: impl Into<String>) {
        self.tell(&Sentence::new(tone, text));
    }

    /// Adds a sentence. In a terminal, the working of its roll goes on a line of its own.
    pub fn tell(&mut self, told: &Sentence) {
        if !self.is_terminal {
            return self.line(style(told.tone), told);
        }
        let text = format!("{}{}", told.prefix(), told.text);
        let working = told.working.as_ref().map(|working| (Style::new().dimmed(), format!("  [{working}]")));
        for (style, text) in std::iter::once((style(told.tone), text)).chain(working) {
            wrap(&text, width()).iter().for_each(|line| self.line(style, line));
        }
    }

    /// Adds the reply to a command, with any other ways to give it.
    pub fn reply(&mut self, reply: &Reply) {
        reply.lines.iter().for_each(|told| self.tell(told));
        reply.offers.iter().for_each(|offer| self.say(Tone::Note, Hint::Command(offer.clone()).to_string()));
    }

    /// Adds a line that is for copying, and so is never wrapped.
    pub fn verbatim(&mut self, text: impl Display) {
        self.line(Style::new(), text);
    }

    /// Adds one line of JSON.
    pub fn json(&mut self, value: &impl Serialize) {
        serde_json::to_writer(&mut self.waiting, value).expect("answers are plain data");
        self.waiting.push(b'\n');
    }

    fn line(&mut self, style: Style, text: impl Display) {
        let style = if self.has_colour { style } else { Style::new() };
        writeln!(self.waiting, "{style}{text}{style:#}").expect("memory takes any text");
    }

    /// Bytes that have not been shown yet.
    pub fn waiting(&self) -> usize {
        self.waiting.len()
    }

    /// Shows all that has been added.
    pub fn show(&mut self) -> io::Result<()> {
        let mut out: Box<dyn Write> =
            if self.has_colour { Box::new(anstream::stdout()) } else { Box::new(io::stdout()) };
        let shown = out.write_all(&self.waiting).and_then(|()| out.flush());
        self.waiting.clear();
        shown
    }
}

/// The columns that text may fill now. The window can change size between commands.
pub fn width() -> usize {
    terminal_size::terminal_size().map_or(WIDEST, |(width, _)| usize::from(width.0).clamp(20, WIDEST))
}

/// Breaks a line at spaces. An indented row of a sheet or a list goes on under its last column.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let last_gap = text.trim_end().rfind("  ").filter(|_| text.starts_with(' '));
    let column = last_gap.map_or(0, |gap| display_width(&text[..gap + 2]));
    let indent = " ".repeat(if column <= width / 2 { column } else { 6 });
    let options = Options::new(width).subsequent_indent(&indent).word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(Into::into).collect()
}

fn style(tone: Tone) -> Style {
    match tone {
        Tone::Story | Tone::Speech | Tone::Redone => Style::new(),
        Tone::Success => AnsiColor::Green.on_default(),
        Tone::Failure => AnsiColor::Yellow.on_default(),
        Tone::Grave => AnsiColor::Red.on_default().bold(),
        Tone::Time => AnsiColor::Cyan.on_default(),
        Tone::Thought | Tone::Whisper => AnsiColor::Magenta.on_default().italic(),
        Tone::Narration => Style::new().italic(),
        Tone::Question => AnsiColor::Yellow.on_default().bold(),
        Tone::Note | Tone::OutOfGame | Tone::Undone => Style::new().dimmed(),
        Tone::Heading => Style::new().bold(),
    }
}

#[cfg(test)]
mod tests {
    use super::wrap;

    #[test]
    fn a_row_goes_on_under_its_value_and_prose_at_the_margin() {
        assert_eq!(wrap("  Forms  Goose, Larger Goose, Wall", 24), ["  Forms  Goose, Larger", "         Goose, Wall"]);
        assert_eq!(wrap("Add the flag --max-hp to it.", 20), ["Add the flag", "--max-hp to it."]);
    }
}
