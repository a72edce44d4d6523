//! What the odds take on. These alone pick the method, so an answer never depends on the machine or its load.

/// Standing beings in one fight.
pub const FIGHTERS: usize = 100;
/// Beings in a fight that is solved exactly.
pub const EXACT_FIGHTERS: usize = 40;
/// States of one side that are listed for an exact answer, each counted once for every member of that side.
pub const EXACT_SIDE_STATES: usize = 400_000;
/// Moves between those states, counted in the same way.
pub const EXACT_MOVES: usize = 2_500_000;
/// States that are weighed for an exact answer. A state is everyone's condition and whose attack it is; one with many
/// options counts for more.
pub const EXACT_STATES: u64 = 54_000_000;
/// Bytes in the tables of an exact answer.
pub const EXACT_BYTES: usize = 160 << 20;
/// Fights in a simulation, unless another number is asked for. This many give a margin under half a point.
pub const SIMULATED_FIGHTS: u32 = 40_000;
/// Fights times their size (HP, spells and cord strength in all), past which fewer are simulated.
pub const SIMULATED_SIZE: u64 = 20_000_000;
/// The same product, past which a number of fights that was asked for is refused.
pub const REQUESTED_SIZE: u64 = 2_000_000_000;
/// Rounds in the chart of a fight's length.
pub const CHARTED_ROUNDS: usize = 1_000;
/// Options in a piece of advice.
pub const ADVICE_OPTIONS: usize = 50;
