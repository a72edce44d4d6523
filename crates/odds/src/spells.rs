//! Spells as the odds see them: only their levels matter.

use silvercord_rules::quantity::SpellLevel;

const LEVELS: usize = SpellLevel::MAX.get() as usize;

/// How many spells there are of each level.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Spells {
    by_level: [u8; LEVELS],
    count: u16,
    levels: u16,
}

impl Spells {
    /// No spells.
    pub const NONE: Self = Self { by_level: [0; LEVELS], count: 0, levels: 0 };

    /// How many there are.
    pub fn count(&self) -> usize {
        self.count.into()
    }

    /// The sum of their levels.
    pub fn levels(&self) -> usize {
        self.levels.into()
    }

    /// Each spell's level, highest first.
    pub fn iter(self) -> impl Iterator<Item = SpellLevel> {
        (0..LEVELS).rev().flat_map(move |slot| std::iter::repeat_n(level_of(slot), self.by_level[slot].into()))
    }

    /// The counts as two numbers, which are quick to hash and compare. Spending lowers them.
    #[inline]
    pub(crate) fn packed(&self) -> (u128, u32) {
        let [low @ .., a, b, c, d] = self.by_level;
        (u128::from_be_bytes(low), u32::from_be_bytes([a, b, c, d]))
    }

    pub(crate) fn highest(&self) -> Option<SpellLevel> {
        self.by_level.iter().rposition(|&count| count > 0).map(level_of)
    }

    pub(crate) fn add(&mut self, level: SpellLevel) {
        self.change(usize::from(level.get()) - 1, 1);
    }

    pub(crate) fn remove(&mut self, level: SpellLevel) {
        self.change(usize::from(level.get()) - 1, -1);
    }

    pub(crate) fn minus(mut self, spent: &Self) -> Self {
        self.by_level.iter_mut().zip(spent.by_level).for_each(|(held, spent)| *held -= spent);
        Self { count: self.count - spent.count, levels: self.levels - spent.levels, ..self }
    }

    /// Every way to pick up to `most` of them, starting with none.
    pub(crate) fn selections(self, most: usize) -> impl Iterator<Item = Self> {
        let slots = self.highest().filter(|_| most > 0).map_or(0, |level| level.get().into());
        std::iter::successors(Some(Self::NONE), move |&(mut picked)| {
            for slot in 0..slots {
                if picked.by_level[slot] < self.by_level[slot] && picked.count() < most {
                    picked.change(slot, 1);
                    return Some(picked);
                }
                if picked.by_level[slot] > 0 {
                    picked.change(slot, -i16::from(picked.by_level[slot]));
                }
            }
            None
        })
    }

    fn change(&mut self, slot: usize, by: i16) {
        self.by_level[slot] = (i16::from(self.by_level[slot]) + by) as u8;
        self.count = self.count.wrapping_add_signed(by);
        self.levels = self.levels.wrapping_add_signed(by * (slot as i16 + 1));
    }
}

fn level_of(slot: usize) -> SpellLevel {
    SpellLevel::clamped(slot as i64 + 1)
}

impl FromIterator<SpellLevel> for Spells {
    fn from_iter<I: IntoIterator<Item = SpellLevel>>(levels: I) -> Self {
        let mut spells = Self::NONE;
        levels.into_iter().take(silvercord_rules::limits::SPELLS).for_each(|level| spells.add(level));
        spells
    }
}
