//! Attacks on a mind or on its cord (A16–A19).

use crate::access::sight::Viewpoint;
use crate::access::targets;
use crate::command::{Attack, WeakHit};
use crate::effect::spells::{self, OfferedSpells};
use crate::effect::{bodies, fate};
use crate::mechanics::combat::{self, Cord, D20, Edge};
use crate::mechanics::dice_wanted::DiceWanted;
use crate::mechanics::suggestion::Suggestion;
use crate::refusal::{Refusal, Result, refuse, require};
use crate::state::{BeingId, Cue, Event, LastAttack, Offer, Roll, Ruling, Sentence, Tone};
use crate::transaction::Transaction;
use crate::value::quantity::{Damage, Score};
use crate::value::wording::{added, counted, listed, percent};
use crate::view;

/// An attack that the rules allow, with every number settled but the dice.
pub(super) struct Aimed {
    pub order: Attack,
    attacker: BeingId,
    victim: BeingId,
    edge: Edge,
    modifier: i32,
    ac: Score,
    own: OfferedSpells,
    fed: OfferedSpells,
}

pub(crate) fn attack(tx: &mut Transaction, order: &Attack) -> Result {
    let mut order = order.clone();
    if let Some(ruled) = tx.ruled {
        (order.edge, order.damage) = (ruled.edge.or(order.edge), ruled.damage.or(order.damage));
    }
    let aimed = Aimed::new(tx, order)?;
    let dice = aimed.dice();
    tx.dice.expect(dice)?;
    if tx.preview {
        aimed.preview(tx, dice);
        return Ok(());
    }
    if let Some(claim) = aimed.claim(tx) {
        tx.seek_ruling(|| claim, Some(aimed.victim))?;
    }
    aimed.roll(tx)
}

/// Adds what the last hit would have done with the referee's ruling (A18).
pub(crate) fn weak_hit(tx: &mut Transaction, &WeakHit { ref name, damage }: &WeakHit) -> Result {
    let id = tx.find(name)?;
    let name = tx.name(id);
    let Some(Offer::Weakness { cord }) = tx[id].open_offer() else {
        refuse!(WrongState, "No hit on {name} is waiting for a ruling.", "Harm them instead.");
    };
    require!(damage > Damage::MIN, BadValue, "A hit on a weakness takes 2 or 3.");
    tx.edit(id).offer = None;
    wound(tx, id, cord, damage.minus(1));
    let numbers = if cord { format!("It counts for {damage}.") } else { fate::hp_left(&name, tx.trip(id).vitality) };
    tx.tell_with(tx.onlookers(id), Tone::Success, format!("The blow finds a weakness in {name}."), numbers);
    if cord {
        tell_of_cord(tx, id);
    }
    fate::tell_if_defeated(tx, id);
    Ok(())
}

fn wound(tx: &mut Transaction, victim: BeingId, on_cord: bool, damage: Damage) {
    let strength = tx.table().rules.cord_strength;
    let trip = tx.edit_trip(victim);
    if on_cord {
        trip.cord = trip.cord.struck(damage, strength);
    } else {
        trip.vitality = trip.vitality.harmed(damage);
    }
    if trip.cord == Cord::Broken {
        bodies::abandon_body(tx, victim);
    }
}

fn tell_of_cord(tx: &mut Transaction, id: BeingId) {
    let name = tx.name(id);
    match tx.trip(id).cord {
        Cord::Broken => tx.tell_of(id, Tone::Grave, format!("{name}'s silver cord snaps, and the body is left empty.")),
        _ => tx.tell_of(id, Tone::Story, format!("{name}'s silver cord frays, and holds.")),
    }
}

impl Aimed {
    pub fn new(tx: &Transaction, order: Attack) -> Result<Self> {
        let (attacker, victim) = (tx.actor(Attack::VERB, &order.name)?, tx.find(&order.victim)?);
        targets::must_be_victim::<Refusal>(&tx.viewpoint(), attacker, victim, tx.force)?;
        targets::must_have_cord(&tx[victim], order.cord)?;
        spells::within_limit(tx, order.spend.len() + order.feed.len())?;

        Ok(Self {
            attacker,
            victim,
            edge: order.edge.unwrap_or_else(|| tx.table().edge(&tx.trip(attacker).form, &tx.trip(victim).form)),
            modifier: tx.scores(attacker).bonus(order.axis),
            ac: if order.cord { tx.scores(victim).cord_ac() } else { tx.scores(victim).ac(order.axis) },
            own: OfferedSpells::choose(tx, attacker, &order.spend)?,
            fed: OfferedSpells::choose(tx, victim, &order.feed)?,
            order,
        })
    }

    pub fn dice(&self) -> DiceWanted {
        DiceWanted { count: self.edge.dice(), sides: D20 }
    }

    pub fn chance(&self, tx: &Transaction) -> f64 {
        combat::hit_chance(self.bonus(), self.ac, self.edge, &tx.table().rules)
    }

    pub fn roll(&self, tx: &mut Transaction) -> Result {
        let faces = tx.dice.draw(self.dice())?;
        let hit = combat::hits(self.edge.keep(&faces), self.bonus(), self.ac, &tx.table().rules);
        self.strike(tx, hit);
        self.report(tx, &faces, hit);
        Ok(())
    }

    /// `Doubt attacks Mira's sense of self, feeding on Web`, with another verb.
    pub fn describe(&self, tx: &Transaction, verb: &str) -> String {
        let (name, victim) = (&tx[self.attacker].name, &tx[self.victim].name);
        format!(
            "{name} {verb} {victim}'s {}{}{}",
            self.aim(),
            self.own.clause("burning"),
            self.fed.clause("feeding on")
        )
    }

    fn aim(&self) -> &'static str {
        if self.order.cord { "silver cord" } else { self.order.axis.aim() }
    }

    fn bonus(&self) -> i32 {
        self.modifier + self.own.bonus() + self.fed.bonus()
    }

    fn damage(&self) -> Damage {
        self.order.damage.unwrap_or(Damage::MIN)
    }

    /// What the two forms suggest to whoever knows these rulings (A17).
    fn suggestion(&self, tx: &Transaction, rulings: &[Ruling]) -> Option<Suggestion> {
        view::suggestion(rulings, &tx.trip(self.attacker).form, &tx.trip(self.victim).form)
    }

    /// Why the forms' own words agree with the edge, if they do. Anyone who sees both forms could work this out.
    fn reason(&self, tx: &Transaction) -> Option<String> {
        let plain = (self.edge != Edge::None).then(|| self.suggestion(tx, &[])).flatten();
        plain.filter(|plain| plain.edge == self.edge).map(|plain| plain.why)
    }

    /// What the attack assumes that is the referee's to rule on (V7).
    fn claim(&self, tx: &Transaction) -> Option<String> {
        let edge = self.order.edge.map(|edge| edge.phrase().to_owned());
        let weakness = (self.damage() > Damage::MIN).then(|| format!("{} damage", self.damage()));
        (edge.is_some() || weakness.is_some()).then(|| {
            let wearing = |id: BeingId| match &tx.trip(id).form {
                form if form.is_own_shape_of(&tx[id].name) => tx[id].name.to_string(),
                form => format!("{} (as {form})", tx[id].name),
            };
            let idea = self.order.idea.as_ref().map(|idea| format!(", with the idea “{idea}”")).unwrap_or_default();
            let aim = self.order.axis.aim();
            let aim = if self.order.cord { format!("silver cord, by way of their {aim}") } else { aim.to_owned() };
            let reason = self.reason(tx).map(|why| format!(" ({})", why.trim_end_matches('.'))).unwrap_or_default();
            format!(
                "{} for {} against {}, striking at their {aim}{}{}{idea}{reason}",
                listed(edge.into_iter().chain(weakness), "and"),
                wearing(self.attacker),
                wearing(self.victim),
                self.own.clause("burning"),
                self.fed.clause("feeding on"),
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

    fn preview(&self, tx: &mut Transaction, dice: DiceWanted) {
        let mut working = format!("{dice}{}{}", self.edge_mark(), self.additions());
        let mut text = format!("{} would roll {}.", tx[self.attacker].name, counted(dice.count, "die", "dice"));
        if tx.viewpoint().sees_numbers(self.victim) {
            let chance = self.chance(tx);
            text = format!("{} would hit {} of the time.", tx[self.attacker].name, percent(chance));
            working += &format!(" against AC {}", self.ac);
            tx.reply.add("chance", chance);
        }
        tx.reply.add("dice", dice);
        tx.say(vec![tx.speaker], Sentence::new(Tone::Story, text).with_working(working));
        let is_unruled = self.order.edge.is_none() && self.edge == Edge::None;
        if is_unruled && let Some(found) = self.suggestion(tx, &view::known_rulings(&tx.viewpoint())) {
            tx.tell(vec![tx.speaker], Tone::Note, format!("{} The referee could give {}.", found.why, found.edge));
            tx.reply.add("matchup", found);
        }
        self.offer_weaknesses(tx, "raise the damage");
    }

    pub fn strike(&self, tx: &mut Transaction, hit: bool) {
        if tx.table().encounter.is_some() {
            tx.edit(self.attacker).used.attacked = true;
        }
        // The attacker's player reads this, and must not learn a hidden victim's name (V4).
        if !tx[self.victim].role.hidden {
            let last = LastAttack { victim: tx.name(self.victim), axis: self.order.axis, cord: self.order.cord };
            tx.edit(self.attacker).last_attack = Some(last);
        }
        // A player's odds follow this place, so a fight between the hidden must not move it (V4).
        let (place, is_secret) =
            (Some(tx[self.victim].place), tx[self.attacker].role.hidden && tx[self.victim].role.hidden);
        if !is_secret && tx.table().latest_fight != place {
            tx.emit(Event::LatestFight(place));
        }
        self.own.burn(tx);
        self.fed.burn(tx);
        let may_be_weakness = hit && self.order.damage.is_none() && !tx[self.victim].secrets.weaknesses.is_empty();
        if hit {
            tx.edit(self.victim).offer = may_be_weakness.then_some(Offer::Weakness { cord: self.order.cord });
            wound(tx, self.victim, self.order.cord, self.damage());
        }
    }

    fn report(&self, tx: &mut Transaction, faces: &[u32], hit: bool) {
        let (name, victim) = (tx.name(self.attacker), tx.name(self.victim));
        let aim = self.aim();
        let kept = self.edge.keep(faces);
        let natural = combat::natural(kept, &tx.table().rules);
        let (roll, reason) = (Roll { faces: faces.to_vec(), kept }, self.reason(tx));
        let faces = faces.iter().map(u32::to_string).collect::<Vec<_>>().join(", ");
        let rolled =
            format!("{faces}{}{} = {}", self.edge_mark(), self.additions(), i64::from(kept) + i64::from(self.bonus()));
        let (mark, vitality) = (tx.dice.mark(), tx.trip(self.victim).vitality);

        let knowledge = |viewpoint: &Viewpoint| {
            let of = |id: BeingId| viewpoint.sees(id).then(|| viewpoint.may_see_numbers(&viewpoint.table[id]));
            Some((of(self.attacker), of(self.victim))).filter(|known| *known != (None, None))
        };
        tx.tell_each(knowledge, |known| {
            let (counts_attacker, counts_victim) = (known.0 == Some(true), known.1 == Some(true));
            if known.1.is_none() {
                return Sentence::new(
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
            let cue = Cue::Attack {
                attacker: known.0.map(|_| name.clone()),
                victim: victim.clone(),
                idea: known.0.and(self.order.idea.clone()),
                cord: self.order.cord,
                roll: counts_attacker.then(|| roll.clone()),
                reason: reason.clone().filter(|_| counts_attacker),
                hit,
            };
            Sentence::new(if hit { Tone::Success } else { Tone::Failure }, text).with_working(working).with_cue(cue)
        });

        if hit && self.order.cord {
            tell_of_cord(tx, self.victim);
        }
        fate::tell_if_defeated(tx, self.victim);
        fate::tell_if_defeated(tx, self.attacker);
        if hit && tx[self.victim].is_standing() {
            self.offer_weaknesses(tx, "the extra damage can still be added");
        }
    }

    /// Reminds the referee, and applies nothing (A18).
    fn offer_weaknesses(&self, tx: &mut Transaction, how: &str) {
        let victim = &tx[self.victim];
        if self.order.damage.is_none() && !victim.secrets.weaknesses.is_empty() {
            tx.tell_referee(format!(
                "{} is weak to {}. If that applies, {how}.",
                victim.name,
                listed(&victim.secrets.weaknesses, "and")
            ));
        }
    }
}
