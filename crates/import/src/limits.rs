//! How much one file may hold. Names, spells and lists have the limits of [`silvercord_rules::limits`].

/// Bytes in one file.
pub const FILE_BYTES: usize = 256 << 20;
/// Lines in one file.
pub const LINES: usize = 4_000_000;
/// Beings in one file.
pub const BEINGS: usize = 100_000;
/// Problems in one file, after which the rest is not read.
pub const PROBLEMS: usize = 10_000;
/// Bytes in one line of text, or one row of a spreadsheet.
pub const LINE_BYTES: usize = 1 << 20;
/// Bytes in one Foundry actor with its items, or in one being in other JSON.
pub const ACTOR_BYTES: usize = 16 << 20;
/// Lines with content above a spreadsheet's header.
pub const TITLE_ROWS: usize = 50;
/// Columns in a spreadsheet, which is as many as Excel has.
pub const COLUMNS: usize = 16_384;
/// Levels of nesting in JSON above a being.
pub const JSON_DEPTH: usize = 8;
/// Levels of nesting in YAML.
pub const YAML_DEPTH: usize = 64;
/// Aliases in one YAML actor.
pub const YAML_ALIASES: usize = 1_000;
/// Values that aliases repeat, for each byte of a YAML actor.
pub const YAML_REPEATS_PER_BYTE: usize = 4;
/// Spell-like abilities suggested for one monster.
pub const SUGGESTED_ABILITIES: usize = 40;
