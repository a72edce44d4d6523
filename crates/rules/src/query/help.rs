//! Help in the game, and the reference page, both from the commands' definitions.

use std::fmt::Write;

use crate::access::sight::Viewpoint;
use crate::command::{Editor, Help, Options, Param, Spec, Verb};
use crate::refusal::Result;
use crate::state::{Sentence, Tone};
use crate::transaction::Reply;
use crate::value::code::Code;

/// The commands of each topic, in order.
fn topics() -> impl Iterator<Item = (&'static str, impl Iterator<Item = &'static Spec>)> {
    let topics = Verb::ALL.chunk_by(|one, other| one.spec().topic == other.spec().topic);
    topics.map(|verbs| (verbs[0].spec().topic, verbs.iter().map(|verb| verb.spec())))
}

/// How each of a command's flags is written, and what it does.
fn flags(spec: &Spec) -> Vec<(String, String)> {
    let is_referees =
        |flag| spec.for_players && spec.sheet_fields().any(|it| it.param == flag && it.editor == Editor::Referee);
    let describe = |flag: &'static Param| {
        (flag.usage(), format!("{}{}", flag.about, if is_referees(flag) { " Referee only." } else { "" }))
    };
    spec.flags().map(describe).chain(spec.force.map(|about| (Options::force.usage(), about.to_owned()))).collect()
}

pub(crate) fn help(viewpoint: &Viewpoint, Help { command }: &Help) -> Result<Reply> {
    let heading = |text: &str| Sentence::new(Tone::Heading, text);
    let line = |text: String| Sentence::new(Tone::Story, text);
    let mut lines = Vec::new();
    if let Some(command) = command {
        let spec = command.as_str().parse::<Verb>()?.spec();
        lines.extend([heading(&spec.usage()), line([spec.summary, spec.details].concat())]);
        let flags = flags(spec);
        let width = flags.iter().map(|(usage, _)| usage.len()).max().unwrap_or(0);
        lines.extend(flags.iter().map(|(usage, about)| line(format!("  {usage:width$}  {about}"))));
        lines.extend(spec.aliases.iter().map(|alias| Sentence::new(Tone::Note, format!("Also spelt `{alias}`."))));
        lines.push(Sentence::new(Tone::Note, format!("For example: {}", spec.example)));
    } else {
        for (topic, specs) in topics() {
            lines.push(heading(topic));
            let usable = specs.filter(|spec| spec.for_players || viewpoint.is_referee());
            lines.extend(usable.map(|spec| line(format!("  {:12}  {}", spec.word, spec.summary))));
        }
        lines.push(Sentence::new(Tone::Note, "`help COMMAND` gives a command's words and flags, with an example."));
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
- Dice look like `2d6+1`, `d%`, `d66`, `4d6dl1`, `d6!`, `2-in-6`, `6x 3d6` or `1d20+2 >= 15 sneak`: \
`kh` and `kl` keep the highest or lowest, `dh` and `dl` drop them, `r1` rerolls ones and `!` explodes.
- The referee can add `--force` to pass a precondition of tx, budget, place, cost or training. The log marks it.
- A refused command changes nothing.
";

/// The command reference, as Markdown.
pub fn reference_page() -> String {
    let cell = |text: &str| text.replace('|', "\\|");
    let mut page = String::from(INTRODUCTION);
    for (topic, specs) in topics() {
        let _ = write!(page, "\n## {topic}\n");
        for spec in specs {
            let who = if spec.for_players { "" } else { " Referee only." };
            let aliases: String = spec.aliases.iter().map(|alias| format!(" Also spelt `{alias}`.")).collect();
            let _ = write!(page, "\n### `{}`\n\n{}{}{who}{aliases}\n", spec.usage(), spec.summary, spec.details);
            let flags = flags(spec);
            if !flags.is_empty() {
                page += "\n| flag | meaning |\n|---|---|\n";
                page.extend(flags.iter().map(|(usage, about)| format!("| `{}` | {} |\n", cell(usage), cell(about))));
            }
            if spec.example != spec.word {
                let _ = write!(page, "\n```text\n{}\n```\n", spec.example);
            }
        }
    }
    page += "\n## Refusal codes\n\nA code keeps its meaning from one release to the next.\n\n\
        | code | meaning |\n|---|---|\n";
    page.extend(Code::ALL.iter().map(|code| format!("| `{code}` | {} |\n", code.meaning())));
    page
}
