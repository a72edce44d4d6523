//! An import in plain text, to read before anything is added.

use std::fmt::{self, Display};

use silvercord_rules::wording::counted;

use crate::{Assumption, Being, Fault, Hint, Import, Role};

/// The preview for a terminal: each being with what was read, assumed and suggested, and then the problems.
impl Display for Import {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for being in &self.beings {
            writeln!(f, "{} (line {})", being.name, being.line)?;
            writeln!(f, "  read       {}", being.facts().join("; "))?;
            let has_kind = being.suggested.iter().any(|it| it.confirmed && matches!(it.hint, Hint::Kind(_)));
            for assumption in being.assumed.iter().filter(|it| !(has_kind && **it == Assumption::Native)) {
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
    pub fn facts(&self) -> Vec<String> {
        let scores = [fact("Int", self.int), fact("Wis", self.wis), fact("Cha", self.cha)];
        let (first, last) = match &self.role {
            Role::Monster(it) => (
                vec![fact("HD", [it.hit_dice]), fact("kind", it.kind)],
                vec![
                    fact("best", it.best.map(|best| best.label())),
                    fact("worst", it.worst.map(|worst| worst.label())),
                    fact("abilities", &it.abilities),
                ],
            ),
            Role::Character(it) => (
                vec![fact("level", it.level), fact("class", &it.class)],
                vec![
                    fact("spells", self.spells.iter().map(|spell| format!("{} ({})", spell.name, spell.level))),
                    fact("silver", it.silver),
                    fact("Mana", it.mana),
                    fact("mental boxes", it.mental),
                    fact("Con bonus", it.con_bonus),
                    fact("Knacks", &it.knacks),
                    fact("Specialties", &it.specialties),
                    fact("goals", &it.goals),
                ],
            ),
        };
        first.into_iter().chain(scores).chain(last).flatten().collect()
    }
}

fn fact(label: &str, values: impl IntoIterator<Item: Display>) -> Option<String> {
    let values: Vec<String> = values.into_iter().map(|value| value.to_string()).collect();
    (!values.is_empty()).then(|| format!("{label} {}", values.join(", ")))
}
