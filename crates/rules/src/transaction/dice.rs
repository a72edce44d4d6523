//! Where a command's dice come from: typed faces or the table's own (C5).

use silvercord_dice::{Attempt, Dice, Expr, Pool, Roll, RollSpec};

use crate::command::Options;
use crate::mechanics::dice_wanted::DiceWanted;
use crate::refusal::{Hint, Refusal, Result, refuse, require};
use crate::value::code::Code;
use crate::value::wording::{counted, listed};

/// The dice of one command.
pub(crate) struct CommandDice<'a> {
    source: &'a mut dyn Dice,
    typed: Vec<u32>,
    taken: usize,
    /// Whether to ask for faces instead of rolling.
    asks: bool,
    /// Whether the table makes any reroll or explosion that the typed faces leave open.
    pub rolls_the_rest: bool,
    /// What was asked for, if that stopped the command.
    pub wanted: Vec<DiceWanted>,
}

impl<'a> CommandDice<'a> {
    /// What a working adds when its faces came from physical dice.
    pub const PHYSICAL: &'static str = ", physical dice";

    pub fn new(source: &'a mut dyn Dice) -> Self {
        Self { source, typed: Vec::new(), taken: 0, asks: false, rolls_the_rest: false, wanted: Vec::new() }
    }

    /// Starts afresh, for one command.
    pub fn fill(&mut self, typed: Vec<u32>, asks: bool) {
        (self.typed, self.taken, self.asks) = (typed, 0, asks);
    }

    pub fn is_typed(&self) -> bool {
        !self.typed.is_empty()
    }

    /// What the working adds when the faces came from physical dice.
    pub fn mark(&self) -> &'static str {
        if self.is_typed() { Self::PHYSICAL } else { "" }
    }

    /// Checks, without taking them, that any typed faces are exactly these dice.
    pub fn expect(&self, wanted: DiceWanted) -> Result {
        if self.is_typed() {
            self.peek(wanted)?;
            self.none_after(wanted.count as usize)?;
        }
        Ok(())
    }

    pub fn draw(&mut self, wanted: DiceWanted) -> Result<Vec<u32>> {
        self.draw_all(vec![wanted])
    }

    pub fn roll(&mut self, expr: &Expr) -> Result<Roll> {
        Ok(expr.with_faces(&self.draw_all(wanted(expr.pools()))?))
    }

    /// Rolls dice as a player wrote them. The typed faces of rerolls and explosions follow all the others.
    pub fn roll_spec(&mut self, spec: &RollSpec) -> Result<Vec<Attempt>> {
        let first = self.draw_all(wanted(spec.pools()))?;
        let mut rethrows = Rethrows { dice: self, refusal: None };
        let attempts = spec.roll_on(&first, &mut rethrows);
        rethrows.refusal.map_or(Ok(attempts), Err)
    }

    fn rethrow(&mut self, sides: u32) -> Result<u32> {
        let (die, is_spent) = (DiceWanted { count: 1, sides }, self.taken == self.typed.len());
        if is_spent && self.asks {
            Err(self.ask(vec![die]))
        } else if is_spent && self.rolls_the_rest {
            Ok(self.source.roll(sides))
        } else {
            Ok(self.draw(die)?[0])
        }
    }

    /// Reads these faces as a roll of its own. With none, it fails and leaves what to throw in `wanted`.
    pub fn thrown(&mut self, expr: &Expr, faces: Vec<u32>) -> Result<Roll> {
        let mut own = CommandDice { typed: faces, asks: true, ..CommandDice::new(self.source) };
        let roll = own.roll(expr).and_then(|roll| own.finish().map(|()| roll));
        self.wanted = own.wanted;
        roll
    }

    /// Rolls what a command only sets off along the way, and so cannot have asked for.
    pub fn roll_unasked(&mut self, expr: &Expr) -> Roll {
        expr.roll(self.source)
    }

    fn draw_all(&mut self, pools: Vec<DiceWanted>) -> Result<Vec<u32>> {
        if self.asks && !self.is_typed() && !pools.is_empty() {
            return Err(self.ask(pools));
        }
        let mut faces = Vec::new();
        for pool in pools {
            if self.is_typed() {
                faces.extend(self.peek(pool)?);
                self.taken += pool.count as usize;
            } else {
                faces.extend((0..pool.count).map(|_| self.source.roll(pool.sides)));
            }
        }
        Ok(faces)
    }

    fn ask(&mut self, pools: Vec<DiceWanted>) -> Refusal {
        let refusal = Refusal::new(Code::DiceNeeded, format!("Roll {}.", listed(&pools, "and"))).wanting(pools[0]);
        self.wanted = pools;
        refusal.hint(Hint::Typing(format!(
            "Add {} with the faces, or {} to let the table roll.",
            Options::dice,
            Options::roll
        )))
    }

    fn peek(&self, wanted: DiceWanted) -> Result<&[u32]> {
        let left = &self.typed[self.taken..];
        if let Some(face) = left.iter().take(wanted.count as usize).find(|face| !(1..=wanted.sides).contains(face)) {
            let sides = wanted.sides;
            refuse!(WrongDice, "A d{sides} has no {face}.", "Give a face from 1 to {sides}.");
        }
        left.get(..wanted.count as usize).ok_or_else(|| {
            let missing = DiceWanted { count: wanted.count - left.len() as u32, ..wanted };
            let refusal = Refusal::new(Code::WrongDice, format!("That is too few dice. Roll {missing} more."));
            refusal.hint(Hint::typing("Give all the faces with commas between.")).wanting(missing)
        })
    }

    /// Whether the speaker is to be asked for faces, having typed none.
    pub fn must_ask(&self) -> bool {
        self.asks && !self.is_typed()
    }

    /// Lets go of typed faces that the command has turned out not to need, up to the most that it might have in all.
    pub fn drop_spare(&mut self, most: DiceWanted) -> Result {
        let spare = self.typed.len().min(most.count as usize).saturating_sub(self.taken);
        self.taken += self.peek(DiceWanted { count: spare as u32, ..most })?.len();
        Ok(())
    }

    /// Refuses if typed faces are left over.
    pub fn finish(&self) -> Result {
        self.none_after(self.taken)
    }

    fn none_after(&self, used: usize) -> Result {
        let (given, used) = (self.typed.len() as u64, used as u64);
        require!(
            given <= used,
            WrongDice,
            format!("This takes {}, not {given}.", counted(used, "die", "dice")),
            "Give only those."
        );
        Ok(())
    }
}

/// Neighbouring dice of one size are thrown together.
fn wanted(pools: impl Iterator<Item = Pool>) -> Vec<DiceWanted> {
    let pools: Vec<_> = pools.collect();
    let alike = pools.chunk_by(|one, other| one.sides == other.sides);
    alike.map(|run| DiceWanted { count: run.iter().map(|pool| pool.count).sum(), sides: run[0].sides }).collect()
}

/// A command's dice as a source of rerolls and explosions. After a refusal its faces mean nothing.
struct Rethrows<'c, 'a> {
    dice: &'c mut CommandDice<'a>,
    refusal: Option<Refusal>,
}

impl Dice for Rethrows<'_, '_> {
    fn roll(&mut self, sides: u32) -> u32 {
        if self.refusal.is_none() {
            match self.dice.rethrow(sides) {
                Ok(face) => return face,
                Err(refusal) => self.refusal = Some(refusal),
            }
        }
        1
    }
}
