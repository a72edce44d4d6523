//! What each character carries back to the campaign.

use serde::Serialize;

use crate::access::permission::must_control;
use crate::access::sight::Viewpoint;
use crate::command::ShowSummary;
use crate::mechanics::house::Coin;
use crate::refusal::{Refusal, Result};
use crate::state::{Being, BeingId, Nature, Sentence, Spell, Status, Table, Tone, Viewer};
use crate::transaction::Reply;
use crate::value::clock::in_words;
use crate::value::name::{Name, Text};
use crate::value::quantity::{Count, Essence, Silver};
use crate::value::wording::listed;
use crate::view::{BodyView, CordView};

/// One character's results, since they joined or were last settled.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Summary {
    pub name: Name,
    pub status: Status,
    pub seconds_passed: u64,
    pub silver_paid: Silver,
    /// The same, by what money was called when it was paid.
    pub paid: Vec<(Silver, Coin)>,
    /// Each with how many times.
    pub spells_spent: Vec<(Spell, Count)>,
    pub forms_learnt: Vec<Name>,
    /// Only while they are out on a trip.
    pub cord: Option<CordView>,
    pub body: Option<BodyView>,
    pub sanity_attacks: Count,
    pub permanent_essence: Essence,
    pub malignant: bool,
    pub goals: Vec<Text>,
    pub staying_for: Option<Text>,
    pub concluded: Option<Text>,
}

impl Table {
    /// The summary of each player character that a viewer acts for.
    pub fn summaries(&self, viewer: Viewer) -> Vec<Summary> {
        let viewpoint = Viewpoint::new(self, viewer);
        let own =
            self.beings().filter(|(_, being)| being.sheet.nature == Nature::Character && viewpoint.controls(being));
        own.map(|(id, _)| Summary::new(self, id)).collect()
    }
}

impl Summary {
    fn new(table: &Table, id: BeingId) -> Self {
        let Being { name, mind, ledger, sheet, role, .. } = &table[id];
        let (mut paid, lately) = (ledger.paid_in_earlier_coin.clone(), ledger.paid_in_present_coin());
        paid.extend((paid.is_empty() || lately > Silver::MIN).then_some((lately, table.rules.coin)));
        Self {
            name: name.clone(),
            status: mind.status(),
            seconds_passed: table.clock.since(ledger.since),
            silver_paid: ledger.silver_paid,
            paid,
            spells_spent: ledger.spells_spent.clone(),
            forms_learnt: ledger.forms_learnt.clone(),
            cord: mind.trip().map(|trip| trip.cord.into()),
            body: table[id].body_state().map(|state| BodyView::new(state, table.occupant(id).is_some())),
            sanity_attacks: ledger.sanity_attacks,
            permanent_essence: ledger.permanent_essence,
            malignant: role.malignant,
            goals: sheet.goals.clone(),
            staying_for: mind.spirit().and_then(|spirit| spirit.goal.clone()),
            concluded: ledger.concluded.clone(),
        }
    }

    /// The summary as labelled rows.
    pub fn rows(&self) -> Vec<(&'static str, String)> {
        let or_none = |text: String| if text.is_empty() { "none".to_owned() } else { text };
        let spent = self.spells_spent.iter().map(|(spell, times)| match times.get() {
            1 => spell.to_string(),
            times => format!("{spell} × {times}"),
        });
        let state = [
            Some(self.status.phrase().to_owned()),
            self.malignant.then(|| "a Malignant".to_owned()),
            self.cord.map(|cord| format!("cord {cord}")),
            self.body.map(|body| format!("body {body}")),
        ];
        let goals =
            self.goals.iter().filter(|goal| ![&self.staying_for, &self.concluded].contains(&&Some((*goal).clone())));
        let goals = (goals.map(Text::to_string))
            .chain(self.staying_for.iter().map(|goal| format!("{goal} (staying for it)")))
            .chain(self.concluded.iter().map(|goal| format!("{goal} (concluded)")));
        vec![
            ("Now", state.into_iter().flatten().collect::<Vec<_>>().join(", ")),
            ("Time passed", in_words(self.seconds_passed)),
            ("Paid", listed(self.paid.iter().map(|(amount, coin)| format!("{amount} {coin}")), "and")),
            ("Spells spent", or_none(listed(spent, "and"))),
            ("Forms learnt", or_none(listed(&self.forms_learnt, "and"))),
            ("Sanity attacks owed", self.sanity_attacks.to_string()),
            ("Permanent Essence", self.permanent_essence.to_string()),
            ("Goals", or_none(goals.collect::<Vec<_>>().join("; "))),
        ]
    }
}

pub(crate) fn show(viewpoint: &Viewpoint, ShowSummary { name }: &ShowSummary) -> Result<Reply> {
    let summaries = match name {
        None => viewpoint.table.summaries(viewpoint.viewer),
        Some(name) => {
            let id = viewpoint.find(name)?;
            must_control::<Refusal>(viewpoint, &viewpoint.table[id])?;
            vec![Summary::new(viewpoint.table, id)]
        }
    };
    let mut lines = Vec::new();
    for summary in &summaries {
        lines.push(Sentence::new(Tone::Heading, format!("{} carries back", summary.name)));
        let rows = summary.rows().into_iter();
        lines.extend(rows.map(|(label, value)| Sentence::new(Tone::Story, format!("  {label:19}  {value}"))));
    }
    if lines.is_empty() {
        lines.push(Sentence::new(Tone::Note, "There is no character to sum up."));
    }
    Ok(Reply::new(lines).with("summary", summaries))
}
