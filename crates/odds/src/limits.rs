//! What the odds take on. These alone pick the method, so an answer never depends on the machine or its load.

/// Standing beings in one fight.
pub const FIGHTERS: usize = 100;
/// Beings in a fight that is solved exactly.
pub const EXACT_FIGHTERS: usize = 40;
/// What an exact answer may take.
pub const EXACT: Budget = Budget { states: 54_000_000, side_states: 400_000, side_moves: 2_500_000, bytes: 160 << 20 };
/// What an exact answer may take when it is wanted at once, for the meter or for a whole side's attacks.
pub const QUICK: Budget = Budget { states: 5_000_000, side_states: 40_000, side_moves: 400_000, bytes: 24 << 20 };
/// What the stand-in for `best` may take to make its choices. Finding out which are worth having takes half as much again.
pub const STAND_IN: Budget = Budget { states: 2_400_000, side_states: 32_000, side_moves: 320_000, bytes: 24 << 20 };
/// What may be taken by each of many answers that are wanted together, as a meter's comparisons are.
pub const BRIEF: Budget = Budget { states: 800_000, side_states: 16_000, side_moves: 160_000, bytes: 24 << 20 };
/// States that the stand-in may weigh in all while it compares habits.
pub const TRIAL_STATES: u64 = 500_000;
/// Positions of a volley for which the stand-in's attack is kept. For any other, the fight is solved again.
pub const FORESEEN: usize = 4_000;
/// Fights in a simulation, unless another number is asked for. This many give a margin under half a point.
pub const SIMULATED_FIGHTS: u32 = 40_000;
/// Fights times their size (HP, spells and cord strength in all), past which fewer are simulated.
pub const SIMULATED_SIZE: u64 = 20_000_000;
/// The same product, past which a number of fights that was asked for is refused.
pub const REQUESTED_SIZE: u64 = 2_000_000_000;
/// Rounds in the chart of a fight's length.
pub const CHARTED_ROUNDS: usize = 1_000;
/// Hit dice that are tried on top of the foes' own, to find where the word for the difficulty changes.
pub const HIT_DICE_STEP: usize = 128;
/// Known forms that advice tries.
pub const ADVICE_FORMS: usize = 3;
/// Options in a piece of advice.
pub const ADVICE_OPTIONS: usize = 50;

/// How large a fight may be, if it is to be solved.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Budget {
    /// States weighed. A state is everyone's condition and whose attack it is; one with many options counts for more.
    pub states: u64,
    /// States of one side, each counted once for every member of that side.
    pub side_states: usize,
    /// Moves between those states, counted in the same way.
    pub side_moves: usize,
    /// Bytes in the tables.
    pub bytes: usize,
}

impl Budget {
    /// One of this many equal shares of the time.
    pub(crate) fn shared(self, shares: usize) -> Self {
        let (side_states, side_moves) = (self.side_states / shares, self.side_moves / shares);
        Self { states: self.states / shares as u64, side_states, side_moves, ..self }
    }
}
