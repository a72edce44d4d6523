//! The foes' turn: one line for each, which the referee can change, and one button for them all.

use maud::{Markup, html};
use silvercord_rules::Proposal;
use silvercord_rules::combat::{Axis, hit_chance};
use silvercord_rules::command::{Act, Attack, Options, Plan, Verb};
use silvercord_rules::state::DiceMode;
use silvercord_rules::view::{BeingView, SpellView};
use silvercord_rules::wording::{counted, listed, percent};

use super::frame::{refused, titled};
use super::supply::Supplied;
use crate::context::Context;
use crate::forms::{Field, Form, given, tick};

/// Attacks on any others are made by hand.
const VICTIMS_LISTED: usize = 10;

pub(super) fn act(context: &Context, supplied: &Supplied) -> Markup {
    let content = match supplied {
        Supplied::Proposals(proposals) if proposals.is_empty() => html! { p.lead { "No foe can attack just now." } },
        Supplied::Proposals(proposals) => form(context, proposals),
        _ => refused(supplied),
    };
    titled("The foes act", content)
}

fn form(context: &Context, proposals: &[Proposal]) -> Markup {
    let is_hidden = |name| context.view.being(name).and_then(|it| it.referee.as_ref()).is_some_and(|it| it.hidden);
    let dice: u32 =
        proposals.iter().filter(|proposal| !is_hidden(&proposal.attack.name)).map(|proposal| proposal.dice).sum();
    Form::new(Act::VERB, "Roll").without_preview().with(html! {
        @if context.view.dice == DiceMode::Physical {
            @let label = format!("Your {}, from the top, with spaces between", counted(dice, "d20", "d20s"));
            (Field::plain(&label, Options::dice).hint("Leave it empty, and the table rolls").focused())
            (given(Options::roll, "on"))
        }
        div.row {
            (tick("Voice their reasoning", Act::aloud, "on", false))
            @if context.view.encounter.is_some() { (tick("Then end their turn", Act::done, "on", true)) }
        }
        div.proposals { @for proposal in proposals { @if let Some(line) = line(context, proposal) { (line) } } }
        p.lead { "If a victim falls, those who come later choose again." }
    })
}

fn line(context: &Context, proposal: &Proposal) -> Option<Markup> {
    let being = context.view.being(&proposal.attack.name)?;
    let referee = being.referee.as_ref()?;
    let victims = being.choice(Verb::Attack)?.targets.iter().filter_map(|name| context.view.being(name));
    let plan = |attack: &Attack| Plan::Attack(Box::new(attack.clone()));
    Some(html! {
        div.proposal data-key=(being.name) {
            (given(Act::names, &being.name))
            label.field {
                span {
                    strong { (being.name) } " "
                    @if referee.hidden { "(hidden) " }
                    (referee.tactic.in_words())
                }
                select name=(Act::plan) {
                    option value=(plan(&proposal.attack)) { (label(&proposal.attack, proposal.chance, proposal.dice)) }
                    @for victim in victims.filter(|victim| victim.party).take(VICTIMS_LISTED) {
                        optgroup label=(victim.name) {
                            @for (attack, chance, dice) in others(context, being, victim).unwrap_or_default() {
                                @if attack != proposal.attack { option value=(plan(&attack)) { (label(&attack, chance, dice)) } }
                            }
                        }
                    }
                    // An attack would show that something is there, so that waits for the referee to choose it.
                    option value=(Plan::HoldBack(being.name.clone())) selected[referee.hidden] { "Holds back" }
                }
            }
            @if let Some(reasoning) = &proposal.reasoning { q { (reasoning) } }
        }
    })
}

/// The chance comes first, because a narrow screen cuts off the end.
fn label(attack: &Attack, chance: f64, dice: u32) -> String {
    let aim = if attack.cord { "cord" } else { ["world", "senses", "self"][attack.axis as usize] };
    let spells = [("feeding on", &attack.feed), ("burning", &attack.spend)];
    let spells = spells.iter().filter(|(_, names)| !names.is_empty());
    let spells: String = spells.map(|(how, names)| format!(", {how} {}", listed(*names, "and"))).collect();
    let pair = if dice > 1 { " (two dice)" } else { "" };
    format!("{} · {}'s {aim}{spells}{pair}", percent(chance), attack.victim)
}

/// Each axis, and then the likeliest one with a spell from either side, and the cord. Each has its chance and its dice.
fn others(context: &Context, being: &BeingView, victim: &BeingView) -> Option<Vec<(Attack, f64, u32)>> {
    let (own, theirs) = (being.astral.as_ref()?, victim.astral.as_ref()?);
    let (bonus, ac) = (own.numbers.as_ref()?.bonus, theirs.numbers.as_ref()?.ac);
    let (edge, likeliest) = (context.view.edge(&own.form, &theirs.form), context.view.suggested_axis(being, victim)?);
    let plain = |axis| Attack::new(being.name.clone(), victim.name.clone(), axis);
    let rated = |attack: Attack, spell: i32, ac| {
        let chance = hit_chance(bonus[attack.axis as usize] + spell, ac, edge, &context.view.rules);
        (attack, chance, edge.dice())
    };
    let highest = |spells: &[SpellView]| {
        let spell = spells.iter().rev().max_by_key(|spell| spell.level)?;
        let has_twin = spells.iter().any(|other| other.name == spell.name && other.level != spell.level);
        let name = if has_twin { spell.name.with_level(spell.level) } else { spell.name.clone() };
        Some((vec![name], i32::from(spell.level.get()))).filter(|_| context.view.rules.most_spells() > 0)
    };
    let strongest = *Axis::ALL.iter().max_by_key(|axis| bonus[**axis as usize])?;

    let mut attacks: Vec<_> = Axis::ALL.iter().map(|axis| rated(plain(*axis), 0, ac.against(*axis))).collect();
    let fed = highest(&victim.spells).map(|(feed, level)| (Attack { feed, ..plain(likeliest) }, level));
    let spent = highest(&being.spells).map(|(spend, level)| (Attack { spend, ..plain(likeliest) }, level));
    attacks.extend(fed.into_iter().chain(spent).map(|(attack, level)| rated(attack, level, ac.against(likeliest))));
    attacks.extend(ac.cord.map(|ac| rated(Attack { cord: true, ..plain(strongest) }, 0, ac)));
    Some(attacks)
}
