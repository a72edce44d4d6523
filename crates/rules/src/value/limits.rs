//! How much of anything a table takes. Each quantity's own range is in [`crate::quantity`].

/// Bytes in one command.
pub const LINE_BYTES: usize = 16_384;
/// Characters in a name.
pub const NAME_CHARS: usize = 200;
/// Characters in a thought, a note or other free text.
pub const TEXT_CHARS: usize = 2_000;
/// Beings at one table.
pub const BEINGS: usize = 1_000;
/// Places at one table.
pub const PLACES: usize = 1_000;
/// Places inside places.
pub const PLACE_DEPTH: usize = 16;
/// Spells that one being holds.
pub const SPELLS: usize = 200;
/// Knacks, Specialties, Influences, goals, weaknesses or notes on one being.
pub const LIST_ITEMS: usize = 100;
/// Rulings on which form beats which.
pub const RULINGS: usize = 2_000;
/// Phrases that a table adds to mind-sense.
pub const PHRASES: usize = 200;
/// Players seated at once.
pub const SEATS: usize = 32;
/// Players that a table has ever seated.
pub const SEATS_EVER: usize = 10_000;
/// Characters at which a player can add no more.
pub const CHARACTERS_PER_SEAT: usize = 30;
/// Open questions that one player has raised.
pub const QUESTIONS_PER_SEAT: usize = 10;
/// Targets that a view lists for one choice. Any other can still be named.
pub const TARGETS_LISTED: usize = 40;
/// Dice in a spirit's Constitution check.
pub const CHECK_DICE: u32 = 20;
/// Days in one duration or forecast.
pub const DAYS: u32 = 366;
/// Years on a table's clock.
pub const CLOCK_YEARS: u64 = 1_000;
/// Burns, gatherings and returning abilities in one stretch of time.
pub const HAPPENINGS: usize = 20_000;
/// Bytes of words and commands in an adventure.
pub const ADVENTURE_BYTES: usize = 500_000;
/// Scenes and steps in an adventure.
pub const ADVENTURE_SEGMENTS: usize = 1_000;
/// Commands in an adventure.
pub const ADVENTURE_COMMANDS: usize = 2_000;
