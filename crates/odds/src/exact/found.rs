//! The states of a side that have been found, each stored once and known by a number.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use silvercord_rules::house::HouseRules;

use crate::fight::Condition;

pub(super) struct Found {
    members: usize,
    /// The states end to end, and then perhaps a draft.
    conditions: Vec<Condition>,
    numbers: HashTable<u32>,
}

impl Found {
    pub fn new(members: usize) -> Self {
        Self { members, conditions: Vec::new(), numbers: HashTable::new() }
    }

    #[inline]
    pub fn get(&self, number: u32) -> &[Condition] {
        &self.conditions[number as usize * self.members..][..self.members]
    }

    /// Starts a state as a copy of another.
    #[inline]
    pub fn draft(&mut self, like: &[Condition]) -> &mut [Condition] {
        let end = self.numbers.len() * self.members;
        self.conditions.truncate(end);
        self.conditions.extend_from_slice(like);
        &mut self.conditions[end..]
    }

    /// The draft's number, which is the next one if the state is new.
    #[inline]
    pub fn number_draft(&mut self) -> u32 {
        let state = |number: u32| &self.conditions[number as usize * self.members..][..self.members];
        let hash = |&number: &u32| {
            let mix = |hash, one: &Condition| FxBuildHasher.hash_one((hash, one.spells, one.vitality.hp, one.cord));
            state(number).iter().fold(0, mix)
        };
        let draft = self.numbers.len() as u32;
        *self.numbers.entry(hash(&draft), |&known| state(known) == state(draft), hash).or_insert(draft).get()
    }

    /// The numbers in dictionary order with HP last, which makes long runs of neighbours that move alike.
    pub fn into_order(self, rules: &HouseRules) -> Vec<usize> {
        let key = |member: Condition| (member.spells.sort_key(), member.cord_left(rules) as u16, member.vitality.hp);
        let keys: Vec<_> = self.conditions.into_iter().map(key).collect();
        let mut order: Vec<usize> = (0..self.numbers.len()).collect();

        order.sort_unstable_by_key(|number| &keys[number * self.members..][..self.members]);
        order
    }
}
