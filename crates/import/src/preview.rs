//! An import in plain text, to read before anything is added.

use std::fmt::{self, Display};

use silvercord_rules::wording::counted;

use crate::{Being, Fault, Import, Role};

/// The preview for a terminal: each being with what was read, assumed and suggested, and then the problems.
impl Display for Import {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for being in &self.beings {
            writeln!(f, "{} (line {})", being.name, being.line)?;
            writeln!(f, "  read       {}", being.facts().join("; "))?;
            for assumption in being.assumptions() {
                writeln!(f, "  assumed    {assumption}")?;
            }
            for suggestion in &being.suggested {
                let state = if suggestion.confirmed { "confirmed" } else { "suggested" };
                writeln!(f, "  {state}  {}, from \"{}\"", suggestion.hint, suggestion.because)?;
            }
        }
        for problem in &self.problems {
            let heading = if matches!(problem.fault, Fault::Unsure(_)) { "Not sure" } else { "Not understood" };
            writeln!(f, "{heading}, {problem}")?;
        }
        let beings = counted(self.beings.len() as u64, "being", "beings");
        write!(f, "{beings} read, {}.", counted(self.problems.len() as u64, "problem", "problems"))
    }
}

impl Being {
    /// What was read, in short phrases such as `HD 4` and `spells Sleep (1), Web (2)`.
    fn facts(&self) -> Vec<String> {
        let (first, magic) = match &self.role {
            Role::Monster(it) => (fact("HD", [it.hit_dice]), fact("abilities", &it.abilities)),
            Role::Character(it) => (fact("level", it.level), fact("spells", &self.spells)),
        };
        let cells = [first, fact("Int", self.int), fact("Wis", self.wis), fact("Cha", self.cha), magic];
        cells.into_iter().flatten().chain(self.details()).collect()
    }

    /// What was read that no [`Cell`](crate::Cell) shows.
    pub fn details(&self) -> Vec<String> {
        let details = match &self.role {
            Role::Monster(it) => vec![
                fact("kind", it.kind),
                fact("best", it.best.map(|best| best.label())),
                fact("worst", it.worst.map(|worst| worst.label())),
            ],
            Role::Character(it) => vec![
                fact("class", &it.class),
                fact("silver", it.silver),
                fact("Mana", it.mana),
                fact("mental boxes", it.mental),
                fact("Con bonus", it.con_bonus),
                fact("Knacks", &it.knacks),
                fact("Specialties", &it.specialties),
                fact("goals", &it.goals),
                fact("forms", it.carried.iter().flat_map(|it| &it.sheet.repertoire)),
                fact(
                    "permanent Essence",
                    it.carried.iter().flat_map(|it| it.lasting.permanent_essence).filter(|it| it.get() > 0),
                ),
                fact("played by", it.carried.iter().flat_map(|it| &it.players)),
            ],
        };
        details.into_iter().flatten().collect()
    }
}

fn fact(label: &str, values: impl IntoIterator<Item: Display>) -> Option<String> {
    let values: Vec<String> = values.into_iter().map(|value| value.to_string()).collect();
    (!values.is_empty()).then(|| format!("{label} {}", values.join(", ")))
}
