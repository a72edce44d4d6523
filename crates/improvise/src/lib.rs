//! Natives, places, spirits and thoughts for when the players leave what was prepared. The words are in `tables`.
//!
//! ```
//! use silvercord_rules::command::{Dream, Dreamt};
//! use silvercord_rules::{SeededDice, Throwaway, Viewer};
//!
//! let mut table = Throwaway::new(SeededDice::new(0));
//! table.play(Viewer::Referee, "character Mira --level 3 --int 16 --wis 12 --cha 9")?;
//! let idea = silvercord_improvise::dream(table.game(), &Dream::new(Dreamt::Native))?;
//! table.play(Viewer::Referee, &idea.command)?;
//! # Ok::<(), silvercord_rules::Refusal>(())
//! ```

mod native;
mod place;
mod spirit;
mod tables;
mod trial;

use silvercord_rules::combat::Axis;
use silvercord_rules::command::{Dream, Dreamt, SheetValues, SuggestThoughts, Threat};
use silvercord_rules::{Code, Command, Game, Name, Refusal, Reply, Sentence, Tone};

/// Something that has been dreamt up, and is not at the table yet.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Idea {
    pub name: Name,
    /// What it looks like: a form or a symbol.
    pub looks: String,
    /// What it is, in a sentence or two.
    pub about: String,
    /// Labelled facts, such as its weakness.
    pub facts: Vec<(&'static str, String)>,
    /// The seed that gives it. The next one gives another.
    pub seed: u32,
    /// What adds it.
    pub command: Command,
}

impl Idea {
    /// Its description for someone who types.
    pub fn reply(&self, is_added: bool) -> Reply {
        let state = if is_added { "is at the table".to_owned() } else { format!("would come with seed {}", self.seed) };
        let mut lines = vec![Sentence::new(Tone::Heading, format!("{} {state}.", self.name))];
        lines.push(Sentence::new(Tone::Story, &self.about));
        lines.extend(self.facts.iter().map(|(label, fact)| Sentence::new(Tone::Note, format!("{label}: {fact}"))));
        Reply::new(lines).with("seed", self.seed).with("command", self.command.clone())
    }
}

/// Dreams something up. The same seed at the same table gives the same, and fifty seeds in a row share no name.
pub fn dream(game: &Game, dream: &Dream) -> Result<Idea, Refusal> {
    let (table, threat) = (game.table(), dream.threat.unwrap_or(Threat::Risky));
    let at = dream.at.clone().unwrap_or_else(|| table[table.party_place()].name.clone());
    let sheet = SheetValues { at: Some(at), hidden: dream.hidden, ..SheetValues::default() };
    let names = match dream.what {
        Dreamt::Native => &tables::NATIVES,
        Dreamt::Place => &tables::PLACES,
        Dreamt::Spirit => &tables::SPIRITS,
    };
    let is_free = |seed: &u32| {
        let name = tables::parse(names.row(*seed)[0]);
        table.being_named(&name).is_none() && table.place_named(&name).is_none()
    };
    let first = dream.seed.unwrap_or_else(|| usual_seed(game));
    let seed = (0..names.len()).map(|later| first.wrapping_add(later)).find(is_free).ok_or_else(|| {
        Refusal::new(Code::NameTaken, "All that can be dreamt up is at this table already. Rename or remove some.")
    })?;
    match dream.what {
        Dreamt::Native => native::dream(game, seed, threat, sheet),
        Dreamt::Place => Ok(place::dream(seed, dream)),
        Dreamt::Spirit => spirit::dream(game, seed, threat, sheet),
    }
}

/// A seed that moves on with the game, so that a description shows what the same command would then add.
pub fn usual_seed(game: &Game) -> u32 {
    let cast = game.table().beings().next().into_iter().flat_map(|(_, being)| being.name.key().bytes());
    cast.fold(0, |seed: u32, byte| seed.wrapping_mul(31).wrapping_add(byte.into())) % 1_000_000
        + (game.cursor().entries % 1_000_000) as u32
}

/// A thought to attack with on this axis. Fifty seeds in a row give fifty thoughts.
pub fn thought(axis: Axis, seed: u32) -> &'static str {
    tables::THOUGHTS.row(seed)[axis as usize]
}

/// A thought for each axis.
pub fn thoughts(game: &Game, SuggestThoughts { seed }: &SuggestThoughts) -> Reply {
    let seed = seed.unwrap_or_else(|| usual_seed(game));
    let line = |axis: &Axis| Sentence::new(Tone::Note, format!("{axis}: {}", thought(*axis, seed)));
    Reply::new(Axis::ALL.iter().map(line).collect()).with("seed", seed)
}
