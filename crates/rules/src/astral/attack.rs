//! Attacks on a mind or on its cord (A16–A19).

use super::bodies::abandon_body;
use super::combat::{self, Axis, Cord, D20, Edge};
use super::fuel::{self, Fuel};
use crate::action::{Action, must_be};
use crate::house::HouseRules;
use crate::keyword::{added, counted, listed};
use crate::log::{Told, Tone};
use crate::name::{Name, Text};
use crate::quantity::{Damage, Score};
use crate::referee::fate;
use crate::refusal::{DiceWanted, Result, require};
use crate::sight::Eyes;
use crate::state::{BeingId, Status};
use crate::turn::Turn;

/// An attack as it was ordered.
pub(crate) struct Attack {
    pub attacker: Name,
    pub victim: Name,
    pub axis: Axis,
    pub cord: bool,
    pub edge: Option<Edge>,
    pub damage: Option<Damage>,
    pub spend: Vec<Name>,
    pub feed: Vec<Name>,
    pub idea: Option<Text>,
}

/// An attack that the rules allow, with every number settled but the dice.
struct Aimed {
    order: Attack,
    attacker: BeingId,
    victim: BeingId,
    edge: Edge,
    modifier: i32,
    ac: Score,
    own: Fuel,
    fed: Fuel,
}

pub(crate) fn attack(turn: &mut Turn, mut order: Attack) -> Result {
    if let Some(ruled) = turn.ruled {
        (order.edge, order.damage) = (ruled.edge.or(order.edge), ruled.damage.or(order.damage));
    }
    let aimed = Aimed::new(turn, order)?;
    let dice = DiceWanted { count: aimed.edge.dice(), sides: D20 };
    turn.cup.expect(dice)?;
    if turn.preview {
        aimed.preview(turn, dice);
        return Ok(());
    }
    if let Some(claim) = aimed.claim(turn) {
        turn.seek_ruling(|| claim, Some(aimed.victim))?;
    }
    let faces = turn.cup.draw(dice)?;
    let hit = combat::hits(aimed.edge.keep(&faces), aimed.bonus(), aimed.ac, &turn.table().rules);
    aimed.strike(turn, hit);
    aimed.report(turn, &faces, hit);
    Ok(())
}

impl Aimed {
    fn new(turn: &Turn, order: Attack) -> Result<Self> {
        let (attacker, victim) = (turn.actor(&order.attacker, Action::Attack)?, turn.find(&order.victim)?);
        let (name, victim_name) = (&turn[attacker].name, &turn[victim].name);
        require!(attacker != victim, BadValue, "{name} cannot attack themselves. Name another victim.");
        require!(
            turn.eyes().sees(victim),
            OutOfReach,
            "{name} cannot sense {victim_name}'s mind here. Find them first."
        );
        must_be(&turn[victim], &[Status::Astral], "attack")?;
        require!(turn[victim].is_standing(), Defeated, "{victim_name} is already defeated. Choose another victim.");
        require!(
            turn.force || turn[attacker].place == turn[victim].place,
            OutOfReach,
            "{victim_name} is not where {name} is. Move or follow first."
        );
        require!(
            !order.cord || turn.trip(victim).cord.is_intact(),
            NoCord,
            "{victim_name} has no intact cord. Attack the mind instead."
        );
        fuel::within_limit(turn, order.spend.len() + order.feed.len())?;

        Ok(Self {
            attacker,
            victim,
            edge: order.edge.unwrap_or_else(|| turn.table().edge(&turn.trip(attacker).form, &turn.trip(victim).form)),
            modifier: turn.scores(attacker).bonus(order.axis),
            ac: if order.cord { turn.scores(victim).cord_ac() } else { turn.scores(victim).ac(order.axis) },
            own: Fuel::choose(turn, attacker, &order.spend)?,
            fed: Fuel::choose(turn, victim, &order.feed)?,
            order,
        })
    }

    fn bonus(&self) -> i32 {
        self.modifier + self.own.bonus() + self.fed.bonus()
    }

    fn damage(&self) -> Damage {
        self.order.damage.unwrap_or(Damage::MIN)
    }

    /// What the attack assumes that is the referee's to rule on (V7).
    fn claim(&self, turn: &Turn) -> Option<String> {
        let edge = self.order.edge.map(|edge| if edge == Edge::None { "no edge".to_owned() } else { edge.to_string() });
        let weakness = (self.damage() > Damage::MIN).then(|| format!("{} damage", self.damage()));
        (edge.is_some() || weakness.is_some()).then(|| {
            let wearing = |id: BeingId| format!("{} (as {})", turn[id].name, turn.trip(id).form);
            let idea = self.order.idea.as_ref().map(|idea| format!(", with the idea “{idea}”")).unwrap_or_default();
            format!(
                "{} for {} against {}{idea}",
                listed(edge.into_iter().chain(weakness), "and"),
                wearing(self.attacker),
                wearing(self.victim)
            )
        })
    }

    /// ` + 2 Int + 3 Fireball`
    fn additions(&self) -> String {
        let ability = self.order.axis.ability().label();
        format!("{} {ability}{}{}", added(self.modifier), self.own.working(), self.fed.working())
    }

    fn edge_mark(&self) -> String {
        if self.edge == Edge::None { String::new() } else { format!(" ({})", self.edge) }
    }

    fn preview(&self, turn: &mut Turn, dice: DiceWanted) {
        let mut working = format!("{dice}{}{}", self.edge_mark(), self.additions());
        let mut text = format!("{} would roll {}.", turn[self.attacker].name, counted(dice.count, "die", "dice"));
        if turn.eyes().sees_numbers(self.victim) {
            let chance = combat::hit_chance(self.bonus(), self.ac, self.edge, &turn.table().rules);
            text = format!("{} would hit {} of the time.", turn[self.attacker].name, percent(chance));
            working += &format!(" against AC {}", self.ac);
            turn.reply.add("chance", &chance);
        }
        turn.reply.add("dice", &dice);
        turn.say(vec![turn.speaker], Told::new(Tone::Story, text).with_working(working));
        self.offer_weaknesses(turn, "raise the damage");
    }

    fn strike(&self, turn: &mut Turn, hit: bool) {
        if turn.table().encounter.is_some() {
            turn.edit(self.attacker).used.attacked = true;
        }
        self.own.burn(turn);
        self.fed.burn(turn);
        if !hit {
            return;
        }
        let strength = turn.table().rules.cord_strength;
        let trip = turn.edit_trip(self.victim);
        if self.order.cord {
            trip.cord = trip.cord.struck(self.damage(), strength);
        } else {
            trip.vitality = trip.vitality.harmed(self.damage());
        }
        if trip.cord == Cord::Broken {
            abandon_body(turn, self.victim);
        }
    }

    fn report(&self, turn: &mut Turn, faces: &[u32], hit: bool) {
        let (name, victim) = (turn.name(self.attacker), turn.name(self.victim));
        let aim = if self.order.cord { "silver cord" } else { self.order.axis.aim() };
        let kept = self.edge.keep(faces);
        let natural = natural(kept, &turn.table().rules);
        let faces = faces.iter().map(u32::to_string).collect::<Vec<_>>().join(", ");
        let rolled =
            format!("{faces}{}{} = {}", self.edge_mark(), self.additions(), i64::from(kept) + i64::from(self.bonus()));
        let (mark, vitality) = (turn.cup.mark(), turn.trip(self.victim).vitality);

        let knowledge = |eyes: &Eyes| {
            let of = |id: BeingId| eyes.sees(id).then(|| eyes.may_count(&eyes.table[id]));
            Some((of(self.attacker), of(self.victim))).filter(|known| *known != (None, None))
        };
        turn.tell_each(knowledge, |known| {
            let (counts_attacker, counts_victim) = (known.0 == Some(true), known.1 == Some(true));
            if known.1.is_none() {
                return Told::new(
                    Tone::Story,
                    format!("{name} lashes out at something unseen{}.", self.own.clause("burning")),
                );
            }
            let mut text = match (known.0, &self.order.idea) {
                (None, _) => format!("Something unseen attacks {victim}'s {aim}"),
                (_, None) => format!("{name} attacks {victim}'s {aim}{}", self.own.clause("burning")),
                (_, Some(idea)) => {
                    format!("{name} attacks {victim}'s {aim} with “{idea}”{}", self.own.clause("burning"))
                }
            };
            text += &self.fed.clause("feeding on");
            text += if hit { ", and hits." } else { ", and misses." };
            if counts_victim && ((hit && !self.order.cord) || !self.fed.spells.is_empty()) {
                text += &format!(" {}", fate::hp_left(&victim, vitality));
            }
            let working = match (counts_attacker, counts_victim) {
                (true, true) => Some(format!("{rolled} against AC {}{natural}{mark}", self.ac)),
                (true, false) => Some(format!("{rolled}{natural}{mark}")),
                (false, true) => Some(format!("against AC {}", self.ac)),
                (false, false) => None,
            };
            Told::new(if hit { Tone::Success } else { Tone::Failure }, text).with_working(working)
        });

        match turn.trip(self.victim).cord {
            _ if !(hit && self.order.cord) => {}
            Cord::Broken => turn.tell_of(
                self.victim,
                Tone::Grave,
                format!("{victim}'s silver cord snaps, and the body is left empty."),
            ),
            _ => turn.tell_of(self.victim, Tone::Story, format!("{victim}'s silver cord frays, and holds.")),
        }
        fate::tell_if_defeated(turn, self.victim);
        fate::tell_if_defeated(turn, self.attacker);
        if hit && turn[self.victim].is_standing() {
            self.offer_weaknesses(turn, "undo the attack and make it with more damage");
        }
    }

    /// Reminds the referee, and applies nothing (A18).
    fn offer_weaknesses(&self, turn: &mut Turn, how: &str) {
        let victim = &turn[self.victim];
        if self.order.damage.is_none() && !victim.secrets.weaknesses.is_empty() {
            turn.tell_referee(format!(
                "{} is weak to {}. If that applies, {how}.",
                victim.name,
                listed(&victim.secrets.weaknesses, "and")
            ));
        }
    }
}

/// What a working adds when the face alone decides the roll.
pub(super) fn natural(face: u32, rules: &HouseRules) -> &'static str {
    match face {
        1 if rules.naturals.is_on() => ", a natural 1",
        D20 if rules.naturals.is_on() => ", a natural 20",
        _ => "",
    }
}

/// `70%`, or `72.25%` where whole points would not be exact.
pub(super) fn percent(chance: f64) -> String {
    format!("{}%", (chance * 10_000.0).round() / 100.0)
}
