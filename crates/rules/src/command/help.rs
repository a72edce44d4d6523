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
        lines.extend(spec.aliases.iter().map(|alias| Told::new(Tone::Note, format!("Also spelt `{alias}`."))));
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

Wherever you give a command, in a script, at the terminal, in the browser or over HTTP, the language is the same.

- Write one command on a line. In a script, an empty line is ignored, and so is one that opens with `#`.
- Put a name of several words in double quotes, which may be curly. \
Inside them, `\\\"` is a quote and `\\\\` is a backslash. An apostrophe is a letter.
- Capitals make no difference to a command or a name, and nor does the way that an accent is encoded. \
A being's name may be typed without its spaces.
- `TEXT...` takes everything that follows, unchanged, so flags go before the name. Any other `...` can be repeated.
- A duration is one or more numbers with units, as in `2h 15m`: \
`s`, `m`, `h`, `d`, `w`, `r` for rounds and `t` for turns of 10 minutes.
- Dice look like `2d6+1`, `d%`, `4d6dl1` or `(2d20kh1+3)*2`: \
`kh` and `kl` keep the highest or lowest, `dh` and `dl` drop them.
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
    page += "\n## Refusal codes\n\nA code keeps its meaning from one release to the next.\n\n\
        | code | meaning |\n|---|---|\n";
    page.extend(Code::ALL.iter().map(|code| format!("| `{code}` | {} |\n", code.meaning())));
    page
}
