//! Where the referee's lines come from: a line editor, or a pipe.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anstyle::Style;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Context, Editor};
use silvercord_rules::{View, complete};

use crate::fault::{self, Origin};
use crate::lines::Lines;

const HISTORY_LINES: usize = 1_000;

/// What the referee did at a prompt.
pub enum Typed {
    Line(String),
    /// Ctrl-C.
    Cancel,
    /// Ctrl-D, or the end of a pipe.
    End,
}

pub enum Keyboard {
    Terminal { editor: Box<Editor<Words, FileHistory>>, history: PathBuf },
    Pipe(Lines),
}

impl Keyboard {
    /// `history` is the file that remembers commands from one evening to the next.
    pub fn new(history: PathBuf) -> anyhow::Result<Self> {
        if !io::stdin().is_terminal() {
            return Ok(Self::Pipe(Lines::new(io::stdin())));
        }
        let config = Config::builder().completion_type(CompletionType::List).max_history_size(HISTORY_LINES)?;
        let mut editor = Box::new(Editor::with_config(config.build())?);
        editor.set_helper(Some(Words(None)));
        // History is a comfort, and no reason to stop a game.
        let _ = editor.load_history(&history);
        Ok(Self::Terminal { editor, history })
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self, Self::Terminal { .. })
    }

    /// Reads a command. `look` gives a terminal its prompt, and the view that Tab completes from.
    pub fn command(&mut self, look: impl FnOnce() -> (String, View)) -> anyhow::Result<Typed> {
        let Self::Terminal { editor, .. } = self else { return self.answer("") };
        let (prompt, view) = look();
        editor.set_helper(Some(Words(Some(view))));
        let typed = self.answer(&prompt)?;
        if let Self::Terminal { editor, history } = self {
            editor.set_helper(Some(Words(None)));
            if let Typed::Line(text) = &typed {
                text.lines().try_for_each(|line| editor.add_history_entry(line).map(drop))?;
                let _ = editor.append_history(history);
            }
        }
        Ok(typed)
    }

    /// Reads the answer to a question, which history leaves out.
    pub fn answer(&mut self, prompt: &str) -> anyhow::Result<Typed> {
        let bold = Style::new().bold();
        match self {
            Self::Terminal { editor, .. } => match editor.readline(&(prompt, format!("{bold}{prompt}{bold:#}"))) {
                Ok(line) => Ok(Typed::Line(line)),
                Err(ReadlineError::Interrupted) => Ok(Typed::Cancel),
                Err(ReadlineError::Eof) => Ok(Typed::End),
                Err(error) => Err(error.into()),
            },
            Self::Pipe(lines) => {
                while let Some(line) = lines.next(|| Ok(()))? {
                    match line.unreadable {
                        None => return Ok(Typed::Line(line.text)),
                        Some(refusal) => fault::report(&refusal, &line.text, Origin::Keyboard),
                    }
                }
                Ok(Typed::End)
            }
        }
    }
}

/// Completes commands, while there is a view to take names from.
pub struct Words(Option<View>);

impl rustyline::completion::Completer for Words {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context<'_>) -> rustyline::Result<(usize, Vec<String>)> {
        let Some(view) = &self.0 else { return Ok((cursor, Vec::new())) };
        let line = &line[..cursor];
        let complete::Completion { start, mut candidates } = complete::complete(view, line);
        candidates.extend(super::OWN_COMMANDS.iter().filter(|own| own.0.starts_with(line)).map(|own| own.0.into()));
        if let [only] = &mut candidates[..] {
            only.push(' ');
        }
        Ok((start, candidates))
    }
}

impl rustyline::hint::Hinter for Words {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Words {}
impl rustyline::validate::Validator for Words {}
impl rustyline::Helper for Words {}
