//! Where a command's dice come from: typed faces or the table's own (C5).

use silvercord_dice::{Dice, Expr, Roll};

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
    /// What was asked for, if that stopped the command.
    pub wanted: Vec<DiceWanted>,
}

impl<'a> CommandDice<'a> {
    /// What a working adds when its faces came from physical dice.
    pub const PHYSICAL: &'static str = ", physical dice";

    pub fn new(source: &'a mut dyn Dice) -> Self {
        Self { source, typed: Vec::new(), taken: 0, asks: false, wanted: Vec::new() }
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
        let pools = expr.pools().map(|pool| DiceWanted { count: pool.count, sides: pool.sides });
        Ok(expr.with_faces(&self.draw_all(pools.collect())?))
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
        if let Some(&first) = pools.first().filter(|_| self.asks && !self.is_typed()) {
            let refusal = Refusal::new(Code::DiceNeeded, format!("Roll {}.", listed(&pools, "and")));
            let hint = Hint::Typing(format!(
                "Add {} with the faces, or {} to let the table roll.",
                Options::dice,
                Options::roll
            ));
            self.wanted = pools;
            return Err(refusal.hint(hint).wanting(first));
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

    /// Lets go of typed faces that the command has turned out not to need.
    pub fn drop_spare(&mut self) {
        self.taken = self.typed.len();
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
