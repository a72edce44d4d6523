//! `silvercord import`: reads other programs' monsters and characters.

use std::io::Read;
use std::process::ExitCode;

use anyhow::{Context, anyhow};
use serde::Serialize;
use silvercord_import::{Being, BestiaryEntry, Effect, Import, OnClash, Problem, Shelving, Step, limits};
use silvercord_rules::wording::{counted, listed};
use silvercord_rules::{Code, Name, Tone, Viewer};
use silvercord_store::{Playable, Store};

use crate::data::Data;
use crate::input::Input;
use crate::page::Page;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Text, Markdown, CSV, TSV, XLSX, ODS, JSON or YAML, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<Input>,
    /// Adds the beings to this table as one undo, and shelves the monsters. Without it you get a preview
    #[arg(long)]
    table: Option<Name>,
    /// Shelves the monsters in the bestiary that all tables share
    #[arg(long)]
    bestiary: bool,
    /// Replaces a different monster of the same name in the bestiary. Without it, the new one gets a number
    #[arg(long)]
    replace: bool,
    /// Accepts every suggested kind, score and ability
    #[arg(long)]
    suggestions: bool,
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    data: Data,
}

/// What the files held, and what became of it.
#[derive(Default, Serialize)]
struct ImportJson<'a> {
    beings: Vec<InFile<'a, Being>>,
    problems: Vec<InFile<'a, Problem>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    added: Vec<Step>,
    shelved: usize,
    #[serde(skip)]
    shelving: Vec<Shelving>,
}

#[derive(Serialize)]
struct InFile<'a, T> {
    file: &'a str,
    #[serde(flatten)]
    item: &'a T,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let files = args.files.iter().map(|file| Ok((file.to_string(), read(file, args.suggestions)?)));
    let files = files.collect::<anyhow::Result<Vec<_>>>()?;
    let mut outcome = ImportJson::default();
    for (file, import) in &files {
        outcome.beings.extend(import.beings.iter().map(|item| InFile { file, item }));
        outcome.problems.extend(import.problems.iter().map(|item| InFile { file, item }));
    }
    if (args.table.is_some() || args.bestiary) && !outcome.beings.is_empty() {
        args.data.write("import", |store| keep(&mut outcome, &args, store))?;
    }

    let mut page = Page::new();
    if args.json {
        page.json(&outcome);
    } else {
        for (file, import) in &files {
            if files.len() > 1 {
                page.say(Tone::Heading, file.escape_debug().to_string());
            }
            import.to_string().lines().for_each(|line| page.say(Tone::Story, line));
        }
        describe(&outcome, &args, &mut page);
    }
    page.show()?;
    Ok(if outcome.problems.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn read(file: &Input, takes_suggestions: bool) -> anyhow::Result<Import> {
    let mut bytes = Vec::new();
    // One byte past the limit is enough for the reader to refuse the file.
    let mut bounded = file.open()?.take(limits::FILE_BYTES as u64 + 1);
    bounded.read_to_end(&mut bytes).with_context(|| format!("Cannot read {file}"))?;
    let name = matches!(file, Input::File(_)).then(|| file.to_string());
    let mut import = silvercord_import::read(name.as_deref(), &bytes);
    if takes_suggestions {
        import.confirm_suggestions();
    }
    Ok(import)
}

fn keep(outcome: &mut ImportJson, args: &Args, store: &mut Store) -> anyhow::Result<()> {
    let beings: Vec<Being> = outcome.beings.iter().map(|being| being.item.clone()).collect();
    if let Some(name) = &args.table {
        let id = store.find_or_create(name)?;
        outcome.added = add(&beings, &mut store.table(id)?)?;
    }
    let on_clash = if args.replace { OnClash::Replace } else { OnClash::KeepBoth };
    let monsters = beings.iter().filter_map(BestiaryEntry::of).map(|monster| (monster, on_clash));
    outcome.shelving = store.shelve(monsters)?;
    outcome.shelved = outcome.shelving.len();
    Ok(())
}

fn add(beings: &[Being], table: &mut dyn Playable) -> anyhow::Result<Vec<Step>> {
    for seating in silvercord_import::seatings(table.game().table(), beings) {
        table.execute(Viewer::Referee, (&seating).into()).map_err(|refusal| anyhow!("Nothing was added. {refusal}"))?;
    }
    let steps = silvercord_import::plan(table.game().table(), beings);
    let (names, commands): (Vec<_>, Vec<_>) =
        steps.iter().flat_map(|it| it.commands().map(|command| (&it.name, command.clone()))).unzip();
    let title = format!("An import of {}.", counted(beings.len() as u64, "being", "beings"));
    table.play_all(&title, &commands).map_err(|(index, refusal)| match refusal.code {
        Code::Storage => anyhow!(refusal),
        Code::Limit => anyhow!("Nothing was added. {refusal} With --bestiary alone, monsters wait to be summoned."),
        _ => anyhow!("Nothing was added, because of {}. {refusal}", names[index]),
    })?;
    table.commit()?;
    Ok(steps)
}

fn describe(outcome: &ImportJson, args: &Args, page: &mut Page) {
    if let Some(table) = args.table.as_ref().filter(|_| !outcome.added.is_empty()) {
        let effects = [(Effect::Add, "Added"), (Effect::Number, "Added with a number"), (Effect::Update, "Updated")];
        for (effect, did) in effects {
            let names = listed(outcome.added.iter().filter(|it| it.effect == effect).map(|it| &it.name), "and");
            if !names.is_empty() {
                page.say(Tone::Success, format!("{did}: {names}."));
            }
        }
        page.say(Tone::Note, format!("One `undo` at \"{table}\" takes that back."));
    }
    if outcome.shelved > 0 || args.bestiary {
        let monsters = counted(outcome.shelved as u64, "monster is", "monsters are");
        page.say(Tone::Success, format!("{monsters} shelved in the bestiary, for `summon` at any table."));
        for shelving in &outcome.shelving {
            match shelving {
                Shelving::Numbered(BestiaryEntry { name, .. }) => page.say(
                    Tone::Note,
                    format!("One is shelved as {name}, since its name was taken. --replace takes the name."),
                ),
                Shelving::Replacing(BestiaryEntry { name, .. }) => {
                    page.say(Tone::Note, format!("The bestiary's {name} is replaced."))
                }
                _ => {}
            }
        }
    } else if args.table.is_none() && !outcome.beings.is_empty() {
        page.say(Tone::Note, "This is a preview. Add --table TABLE or --bestiary to keep them.");
    }
}
