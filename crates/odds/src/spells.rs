//! Spells as the odds see them: only their levels matter.

use silvercord_rules::limits;
use silvercord_rules::quantity::SpellLevel;
use silvercord_rules::state::Spell;

const LEVELS: usize = SpellLevel::MAX.get() as usize;
/// Where the two 16-bit totals sit in the last word.
const COUNT_SHIFT: u32 = 32;
const LEVELS_SHIFT: u32 = 48;
const _: () = assert!(LEVELS <= 20 && limits::SPELLS <= u8::MAX as usize);

/// How many spells there are of each level: a byte for each, and then two totals, in words that are quick to subtract,
/// hash and compare.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Spells(u64, u64, u64);

impl Spells {
    /// No spells.
    pub const NONE: Self = Self(0, 0, 0);

    /// How many there are.
    #[inline]
    pub fn count(&self) -> usize {
        usize::from((self.2 >> COUNT_SHIFT) as u16)
    }

    /// The sum of their levels.
    #[inline]
    pub fn levels(&self) -> usize {
        (self.2 >> LEVELS_SHIFT) as usize
    }

    /// Each spell's level, highest first.
    pub fn iter(mut self) -> impl Iterator<Item = SpellLevel> {
        std::iter::from_fn(move || self.highest().inspect(|&level| self = self.minus(&Self::one(level))))
    }

    /// The spells of these levels among a being's. Of two at one level an ability goes first, because it comes back.
    pub(crate) fn among(self, ready: &[Spell]) -> Vec<Spell> {
        let mut left = ready.to_vec();
        left.sort_by_key(|spell| spell.refresh.is_none());
        self.iter().filter_map(|level| left.extract_if(.., |spell| spell.level == level).next()).collect()
    }

    /// A key that goes by the lowest levels first. Spending always lowers it.
    pub(crate) fn sort_key(&self) -> [u64; 3] {
        [self.0, self.1, self.2].map(u64::swap_bytes)
    }

    #[inline]
    pub(crate) fn one(level: SpellLevel) -> Self {
        let slot = level.get() - 1;
        let word = |number| u64::from(slot / 8 == number) << (slot % 8 * 8);
        Self(word(0), word(1), word(2) | 1 << COUNT_SHIFT | u64::from(level.get()) << LEVELS_SHIFT)
    }

    #[inline]
    pub(crate) fn highest(&self) -> Option<SpellLevel> {
        self.words()
            .into_iter()
            .rev()
            .find_map(|(first, word)| Some(SpellLevel::clamped((first + word.checked_ilog2()? / 8 + 1).into())))
    }

    /// The highest `count` of them, or all if there are fewer.
    #[inline]
    pub(crate) fn highest_few(&self, count: usize) -> Self {
        if count >= self.count() { *self } else { self.iter().take(count).collect() }
    }

    /// The lowest `count` of them, or all if there are fewer.
    #[inline]
    pub(crate) fn lowest_few(&self, count: usize) -> Self {
        let one_more = |picked: Self, _| match self.minus(&picked).lowest_from(1) {
            Some(level) => picked.plus(&Self::one(level)),
            None => picked,
        };
        if count >= self.count() { *self } else { (0..count).fold(Self::NONE, one_more) }
    }

    /// How many different sets can be picked from them.
    pub(crate) fn subsets(&self) -> f64 {
        let levels: Vec<SpellLevel> = self.iter().collect();
        levels.chunk_by(PartialEq::eq).map(|alike| alike.len() as f64 + 1.0).product()
    }

    #[inline]
    pub(crate) fn plus(self, more: &Self) -> Self {
        Self(self.0 + more.0, self.1 + more.1, self.2 + more.2)
    }

    #[inline]
    pub(crate) fn minus(self, spent: &Self) -> Self {
        Self(self.0 - spent.0, self.1 - spent.1, self.2 - spent.2)
    }

    /// One spell of each level that there is, lowest first.
    #[inline]
    pub(crate) fn singles(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.lowest_from(1), move |level| self.lowest_from(level.get() + 1)).map(Self::one)
    }

    /// Every way to pick up to `most` of them, starting with none.
    #[inline]
    pub(crate) fn selections(self, most: usize) -> impl Iterator<Item = Self> {
        // Depth first, adding levels in rising order: add one more if possible, or else trade the last for a higher.
        std::iter::successors(Some(Self::NONE), move |&(mut picked)| {
            let mut from = picked.highest().map_or(1, SpellLevel::get);
            loop {
                if let Some(level) = (picked.count() < most).then(|| self.minus(&picked).lowest_from(from)).flatten() {
                    return Some(picked.plus(&Self::one(level)));
                }
                let last = picked.highest()?;
                (picked, from) = (picked.minus(&Self::one(last)), last.get() + 1);
            }
        })
    }

    #[inline]
    fn lowest_from(&self, level: u8) -> Option<SpellLevel> {
        let slot = u32::from(level - 1);
        self.words().into_iter().find_map(|(first, word)| {
            let skipped = slot.saturating_sub(first);
            let rest = word.checked_shr(skipped * 8).filter(|&rest| rest != 0)?;
            Some(SpellLevel::clamped((first + skipped + rest.trailing_zeros() / 8 + 1).into()))
        })
    }

    /// The words without the totals, each with the slot of its first byte.
    #[inline]
    fn words(&self) -> [(u32, u64); 3] {
        [(0, self.0), (8, self.1), (16, u64::from(self.2 as u32))]
    }
}

impl FromIterator<SpellLevel> for Spells {
    fn from_iter<I: IntoIterator<Item = SpellLevel>>(levels: I) -> Self {
        levels.into_iter().take(limits::SPELLS).fold(Self::NONE, |spells, level| spells.plus(&Self::one(level)))
    }
}
