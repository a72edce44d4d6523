//! Help in the game, and the reference page, both from the commands' definitions.

use std::fmt::Write;

use super::catalog::{self, TOPICS};
use crate::log::{Told, Tone};
use crate::refusal::{Code, Result};
use crate::reply::Reply;
use crate::sight::Eyes;

pub(super) fn help(eyes: &Eyes, command: Option<String>) -> Result<Reply> {
    let heading = |text: &str| Told::new(Tone::Heading, text);
    let line = |text: String| Told::new(Tone::Story, text);
    let mut lines = Vec::new();
    if let Some(command) = command {
        let spec = catalog::named(&command)?;
        lines.extend([heading(spec.usage), line(spec.about.to_owned())]);
        let width = spec.flags().map(|flag| flag.0.len()).max().unwrap_or(0);
        lines.extend(spec.flags().map(|flag| line(format!("  {:width$}  {}", flag.0, flag.1))));
        lines.push(Told::new(Tone::Note, format!("For example: {}", spec.example)));
    } else {
        for topic in TOPICS {
            lines.push(heading(topic.title));
            for spec in topic.specs.iter().filter(|spec| spec.for_players || eyes.is_referee()) {
                let summary = spec.about.split_inclusive(". ").next().unwrap_or_default().trim_end();
                lines.push(line(format!("  {:12}  {summary}", spec.name())));
            }
        }
        lines.push(Told::new(Tone::Note, "`help COMMAND` gives a command's words and flags, with an example."));
    }
    Ok(Reply::new(lines))
}

const INTRODUCTION: &str = "\
# Commands

<!-- Generated from the commands' definitions. UPDATE_DOCS=1 cargo test -p silvercord-rules rewrites it. -->

Scripts, the terminal, the command bar and the HTTP API share one language.

- Write one command on a line. A script skips blank lines and lines that start with `#`.
- Double quotes, straight or curly, group words. Inside them, `\\\"` is a quote and `\\\\` is a backslash. An apostrophe is a letter.
- Command words and names match in any letter case or Unicode normal form. A being's name may be typed without its spaces.
- `TEXT...` is the rest of the line as typed, so flags go before the name. Any other `...` can be repeated.
- A duration looks like `90m`, `3h`, `2d`, `3r` (rounds), `1t` (turns of 10 minutes) or `1h 30m`.
- Dice look like `2d6+1`, `d%`, `4d6dl1` or `(2d20kh1+3)*2`: `kh` and `kl` keep the highest or lowest, `dh` and `dl` drop them.
- The referee can add `--force` to pass a precondition of turn, budget, place, cost or training. The log marks it.
- A refused command changes nothing.
";

/// The command reference, as Markdown.
pub fn reference_page() -> String {
    let cell = |text: &str| text.replace('|', "\\|");
    let mut page = String::from(INTRODUCTION);
    for topic in TOPICS {
        let _ = write!(page, "\n## {}\n", topic.title);
        for spec in topic.specs {
            let who = if spec.for_players { "" } else { " Referee only." };
            let aliases: String = spec.aliases.iter().map(|alias| format!(" Also spelt `{alias}`.")).collect();
            let _ = write!(page, "\n### `{}`\n\n{}{who}{aliases}\n", spec.usage, spec.about);
            if spec.flags().next().is_some() {
                page += "\n| flag | meaning |\n|---|---|\n";
                page.extend(spec.flags().map(|flag| format!("| `{}` | {} |\n", cell(flag.0), cell(flag.1))));
            }
            if spec.example != spec.usage {
                let _ = write!(page, "\n```text\n{}\n```\n", spec.example);
            }
        }
    }
    page += "\n## Refusal codes\n\nA code keeps its meaning from one release to the next.\n\n| code | meaning |\n|---|---|\n";
    page.extend(Code::ALL.iter().map(|code| format!("| `{code}` | {} |\n", code.meaning())));
    page
}
