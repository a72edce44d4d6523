//! Attacks that beings choose for themselves, each by its tactic.

use std::collections::HashSet;

use serde::Serialize;

use super::attack::Aimed;
use super::think;
use crate::access::targets;
use crate::command::{Act, Attack, Command, Plan, Think};
use crate::mechanics::combat::D20;
use crate::mechanics::dice_wanted::DiceWanted;
use crate::refusal::{Result, require};
use crate::state::{Being, BeingId, Side, Slot, Table, Tone, Viewer};
use crate::transaction::{Lineup, Planner, Transaction};
use crate::value::wording::percent;

/// An attack that a being would make.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Proposal {
    #[serde(rename = "command", serialize_with = "as_line")]
    pub attack: Attack,
    /// The same in words.
    pub text: String,
    /// Its chance to hit.
    pub chance: f64,
    /// How many d20 it takes.
    pub dice: u32,
    pub reasoning: Option<String>,
}

fn as_line<S: serde::Serializer>(attack: &Attack, serializer: S) -> Result<S::Ok, S::Error> {
    Command::from(attack.clone()).serialize(serializer)
}

/// One being's part in a volley of attacks.
struct Attacker<'c> {
    id: BeingId,
    plan: Option<&'c Attack>,
    /// Whether its tactic takes the hidden into account.
    knows_hidden: bool,
}

pub(crate) fn act(tx: &mut Transaction, Act { names, plan: plans, aloud, done }: &Act) -> Result {
    let mut ids = if names.is_empty() { targets::ready_foes(&tx.viewpoint()) } else { Vec::new() };
    let mut planned = Vec::new();
    for name in names {
        let id = tx.actor(Attack::VERB, name)?;
        let has_plan = plans.iter().any(|plan| tx.find(plan.being()) == Ok(id));
        require!(has_plan || lineup(tx.table(), id, true).is_some(), NoFight, "{name} has no enemy here to attack.");
        ids.push(id);
    }
    for plan in plans {
        let id = tx.find(plan.being())?;
        require!(planned.iter().all(|(other, _)| *other != id), BadValue, format!("{} has two plans.", tx[id].name));
        if let Plan::Attack(attack) = plan {
            Aimed::new(tx, Attack::clone(attack))?;
        }
        planned.push((id, plan));
        ids.push(id);
    }
    let mut seen = HashSet::new();
    ids.retain(|id| seen.insert(*id));
    require!(!ids.is_empty(), NoFight, "No foe can attack now.", "Bring the sides together, or pass the turn.");

    let attackers = ids.iter().filter_map(|&id| match planned.iter().find(|(other, _)| *other == id) {
        Some((_, Plan::HoldBack(_))) => None,
        Some((_, Plan::Attack(attack))) => Some(Attacker { id, plan: Some(attack), knows_hidden: true }),
        None => Some(Attacker { id, plan: None, knows_hidden: true }),
    });
    let attackers: Vec<_> = attackers.collect();
    if attackers.is_empty() {
        tx.tell_referee("They all hold back.".to_owned());
    } else if tx.preview {
        return preview(tx, &attackers);
    } else if tx.dice.must_ask() {
        // All the dice are asked for at once. That is a refusal, which also takes back the rehearsal.
        let count = rehearse(tx, &attackers)?.iter().map(|proposal| proposal.dice).sum();
        return tx.dice.draw(DiceWanted { count, sides: D20 }).map(drop);
    }

    let standing = |tx: &Transaction| tx.table().ids_of(Being::is_standing).len();
    let (stood, mut planner) = (standing(tx), tx.tactics.planner());
    for attacker in &attackers {
        strike(tx, attacker, &mut planner, *aloud)?;
    }
    if standing(tx) < stood {
        // An attack with an edge takes two dice.
        tx.dice.drop_spare(DiceWanted { count: 2 * attackers.len() as u32, sides: D20 })?;
    }
    if *done {
        end_turn(tx, &ids);
    }
    Ok(())
}

/// Has a being attack with nobody's say. The hidden bear on nothing that it does, so it cannot give them away (V4).
pub(super) fn by_itself(tx: &mut Transaction, id: BeingId, planner: &mut Planner) {
    let (speaker, force) = (std::mem::replace(&mut tx.speaker, Viewer::Referee), std::mem::take(&mut tx.force));
    let is_heard = tx.table().shares_thoughts(&tx[id]);
    if !tx[id].used.attacked
        && let Err(refusal) = strike(tx, &Attacker { id, plan: None, knows_hidden: false }, planner, is_heard)
    {
        tx.tell_referee(format!("{} could not act by itself. {}", tx[id].name, refusal.cause));
    }
    (tx.speaker, tx.force) = (speaker, force);
}

/// What the foes would do who come next: all of them, or under individual initiative those before anyone else's turn.
pub(crate) fn propose(tx: &mut Transaction) -> Result<Vec<Proposal>> {
    let mut ids = targets::ready_foes(&tx.viewpoint());
    if let Some(encounter) = tx.table().encounter.as_ref().filter(|it| it.is_individual()) {
        let coming = encounter.order.iter().skip(encounter.turn).filter(|slot| slot.can_act(tx.table()));
        let foes = coming.map_while(|slot| match slot {
            Slot::Being(id) if tx[*id].role.side == Side::Foes => Some(*id),
            _ => None,
        });
        ids = foes.filter(|id| ids.contains(id)).collect();
    }
    let attackers: Vec<_> = ids.into_iter().map(|id| Attacker { id, plan: None, knows_hidden: true }).collect();
    rehearse(tx, &attackers)
}

/// The standing sides in a being's place, if it is on one of them and has an enemy on the other.
fn lineup(table: &Table, id: BeingId, with_hidden: bool) -> Option<Lineup> {
    let place = table[id].place;
    let counts = |being: &Being| being.place == place && being.is_standing() && (with_hidden || !being.role.hidden);
    let [party, foes] = [Side::Party, Side::Foes].map(|side| table.ids_of(|it| it.role.side == side && counts(it)));
    let is_fight = !party.is_empty() && !foes.is_empty() && (party.contains(&id) || foes.contains(&id));
    is_fight.then(|| Lineup { place: table[place].name.clone(), party, foes })
}

impl Attacker<'_> {
    /// Its plan while that can still be carried out, and otherwise its tactic's choice, if it has anyone left to attack.
    fn aim(&self, tx: &Transaction, planner: &mut Planner) -> Result<Option<Aimed>> {
        if let Some(aimed) = self.plan.and_then(|plan| Aimed::new(tx, plan.clone()).ok()) {
            return Ok(Some(aimed));
        }
        let lineup = lineup(tx.table(), self.id, self.knows_hidden);
        lineup.map(|lineup| Aimed::new(tx, planner(tx.table(), &lineup, self.id)?)).transpose()
    }

    fn reasoning(&self, tx: &Transaction, attack: &Attack) -> Option<String> {
        tx.tactics.reasoning(tx.table(), &lineup(tx.table(), self.id, self.knows_hidden)?, attack)
    }
}

fn strike(tx: &mut Transaction, attacker: &Attacker, planner: &mut Planner, aloud: bool) -> Result {
    let Some(aimed) = attacker.aim(tx, planner)? else { return Ok(()) };
    if let Some(words) = aloud.then(|| attacker.reasoning(tx, &aimed.order)?.parse().ok()).flatten() {
        let (name, reply) = (tx.name(attacker.id), std::mem::take(&mut tx.reply));
        let voiced = think::think(tx, &Think { shared: true, insist: true, ..Think::new(name, words) });
        tx.reply = reply;
        voiced?;
    }
    aimed.roll(tx)
}

/// Plays the attacks as misses, so that each knows which spells the earlier ones have used.
fn rehearse(tx: &mut Transaction, attackers: &[Attacker]) -> Result<Vec<Proposal>> {
    let (mut proposals, planner) = (Vec::new(), &mut tx.tactics.planner());
    for attacker in attackers {
        let Some(aimed) = attacker.aim(tx, planner)? else { continue };
        proposals.push(Proposal {
            attack: aimed.order.clone(),
            text: aimed.describe(tx, "would attack"),
            chance: aimed.chance(tx),
            dice: aimed.dice().count,
            reasoning: attacker.reasoning(tx, &aimed.order),
        });
        aimed.strike(tx, false);
    }
    Ok(proposals)
}

fn preview(tx: &mut Transaction, attackers: &[Attacker]) -> Result {
    let proposals = rehearse(tx, attackers)?;
    for Proposal { text, chance, .. } in &proposals {
        tx.tell(vec![tx.speaker], Tone::Story, format!("{text}, and hit {} of the time.", percent(*chance)));
    }
    tx.reply.add("proposals", proposals);
    Ok(())
}

/// Foes who share a turn end it together, with any who attacked by hand or take no side.
fn end_turn(tx: &mut Transaction, ids: &[BeingId]) {
    let Some(encounter) = &tx.table().encounter else { return };
    let has_foe = ids.iter().any(|id| tx[*id].role.side == Side::Foes);
    let shares_turn =
        |being: &Being| being.is_standing() && being.role.side != Side::Party && !tx.table().is_played(being);
    let others =
        tx.table().ids_of(|being| has_foe && shares_turn(being) && (!encounter.is_individual() || being.used.attacked));
    for id in ids.iter().copied().chain(others) {
        tx.edit(id).used.done = true;
    }
}
