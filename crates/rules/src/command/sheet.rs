//! The fields of a sheet, as one table. `character`, `monster`, `spirit`, `set` and the Edit form all come from it.

use super::arguments::{Argument, Given, SyntaxError, Visit};
use super::field::{Editor, Section, SheetField};
use super::param::param;
use super::param::{Placeholder, Values};
use super::value::values;
use super::value::{FORM, INFLUENCE, PLACE, SpellLikeAbility, TEXT, TypedWeakness, UsualSpell, unlisted};
use crate::mechanics::combat::{Ability, Cord, Vitality};
use crate::mechanics::tactic::Tactic;
use crate::state::{Being, Binding, BodyState, Budget, Kind, Nature, Spell, Table, Way};
use crate::value::hit_dice::HitDice;
use crate::value::keyword::keywords;
use crate::value::name::{Name, Text, distinct};
use crate::value::quantity::{Bonus, Count, Essence, Hp, Level, Rank, Score, Silver};

/// How a field of type `T` is kept in a being. Writing the type's default clears it.
struct Storage<T> {
    read: fn(&Being, &Table) -> T,
    write: fn(&mut Being, T),
}

/// A field that is one value in the being.
macro_rules! at {
    ($($path:tt)+) => {
        Storage { read: |being, _| being.$($path)+.to_owned(), write: |being, value| being.$($path)+ = value }
    };
}

/// A field that always has a value, and goes back to its default when it is cleared.
macro_rules! at_or_default {
    ($($path:tt)+) => {
        Storage { read: |being, _| Some(being.$($path)+), write: |being, value| being.$($path)+ = value.unwrap_or_default() }
    };
}

/// A field of the trip or of the spirit, which is left alone while the being has none.
macro_rules! within {
    ($part:ident, $part_mut:ident, |$it:ident| $read:expr, |$value:pat_param| $write:expr) => {
        Storage {
            read: |being, _| being.mind.$part().map(|$it| $read).unwrap_or_default(),
            write: |being, value| {
                if let (Some($it), $value) = (being.mind.$part_mut(), value) {
                    $write;
                }
            },
        }
    };
}

/// A field whose change reaches beyond the being, so that the rule behind `set` writes it.
const fn by_rule<T>(read: fn(&Being, &Table) -> T) -> Storage<T> {
    Storage { read, write: |_, _| {} }
}

macro_rules! sheet_fields {
    (@aliases) => { None };
    (@aliases $aliases:expr) => { Some(&$aliases) };
    ($(
        $(#[doc = $about:literal])+
        $field:ident: $type:ty $(as $placeholder:expr)?,
        $label:literal, $section:ident, $editor:ident $(, clear $aliases:tt)? => $storage:expr;
    )+) => {
        /// Values for a sheet. One that is left at its default is not given.
        #[derive(Debug, Clone, Default, PartialEq, Eq)]
        pub struct SheetValues {
            $($(#[doc = $about])+ pub $field: $type,)+
        }

        #[expect(non_upper_case_globals, reason = "each is named after its field")]
        impl Storage<()> {
            $(const $field: Storage<$type> = $storage;)+
        }

        #[expect(non_upper_case_globals, reason = "each is named after its field")]
        impl SheetField {
            /// Every field, in the order of a form.
            pub const ALL: &[&Self] = &[$(Self::$field),+];

            $($(#[doc = $about])+ pub const $field: &Self = &Self {
                param: param!(true, $field: $type $(as $placeholder)?, $($about)+),
                label: $label,
                section: Section::$section,
                editor: Editor::$editor,
                clear_aliases: sheet_fields!(@aliases $($aliases)?),
                clear: |being| (Storage::$field.write)(being, Default::default()),
                values: |being, table| {
                    let mut values = Vec::new();
                    (Storage::$field.read)(being, table).visit(Self::$field.param, &mut |_, value| values.push(value));
                    values
                },
            };)+
        }

        impl SheetValues {
            pub(super) fn read(given: &[Given]) -> Result<Self, SyntaxError> {
                Ok(Self { $($field: Argument::read(SheetField::$field.param, given)?,)+ })
            }

            pub(super) fn visit(&self, visit: &mut Visit) {
                $(self.$field.visit(SheetField::$field.param, visit);)+
            }

            /// The fields that are given.
            pub fn given(&self) -> Vec<&'static SheetField> {
                let mut given = Vec::new();
                $(given.extend((self.$field != <$type>::default()).then_some(SheetField::$field));)+
                given
            }

            /// What a being holds now, in the sections that pass a test.
            pub(crate) fn of(being: &Being, table: &Table, is_wanted: impl Fn(Section) -> bool) -> Self {
                let mut values = Self::default();
                $(if is_wanted(Section::$section) {
                    values.$field = (Storage::$field.read)(being, table);
                })+
                values
            }

            /// Empties some fields, and then takes each field that `newer` gives.
            pub fn overlay(&mut self, newer: &Self, cleared: &[&SheetField]) {
                $(if newer.$field != <$type>::default() || cleared.contains(&SheetField::$field) {
                    self.$field = newer.$field.to_owned();
                })+
            }

            /// What is given for one field, as it would be typed.
            pub fn typed(&self, field: &SheetField) -> Vec<String> {
                let mut values = Vec::new();
                self.visit(&mut |param, value| values.extend((param == field.param).then_some(value)));
                values
            }

            /// Puts in each field that is given, of the sections that pass a test.
            pub(crate) fn write(&self, being: &mut Being, is_wanted: impl Fn(Section) -> bool) {
                $(if self.$field != <$type>::default() && is_wanted(Section::$section) {
                    (Storage::$field.write)(being, self.$field.to_owned());
                })+
            }
        }
    };
}

sheet_fields! {
    /// A new name.
    rename: Option<Name> as unlisted("NEW"), "name", Name, Player => by_rule(|being, _| Some(being.name.clone()));

    /// Astral HP now.
    hp: Option<Hp>, "Astral HP", Trip, Referee => within!(astral, trip_mut, |trip| Some(trip.vitality.hp),
        |Some(hp)| trip.vitality = Vitality { hp, max: trip.vitality.max.max(hp) });
    /// Maximum Astral HP on this trip.
    max_hp: Option<Hp>, "maximum HP", Trip, Referee => within!(astral, trip_mut, |trip| Some(trip.vitality.max),
        |Some(max)| trip.vitality = Vitality { hp: trip.vitality.hp.min(max), max });
    /// The form worn now.
    wearing: Option<Name> as FORM, "wearing", Trip, Referee =>
        within!(astral, trip_mut, |trip| Some(trip.form.clone()), |Some(form)| trip.form = form);
    /// The silver cord. An intact one is back at full strength.
    cord: Option<CordState>, "cord", Trip, Referee => by_rule(|being, _| CordState::of(being.mind.astral()?.cord));
    /// How they came on this trip.
    by: Option<Way>, "came by", Trip, Referee, clear [] => within!(astral, trip_mut, |trip| trip.way, |way| trip.way = way);

    /// The spirit's rank.
    rank: Option<Rank>, "rank", Spirit, Referee =>
        within!(spirit, spirit_mut, |spirit| Some(spirit.rank), |Some(rank)| spirit.rank = rank);
    /// Its Essence. The maximum is at least this much.
    essence: Option<Essence>, "Essence", Spirit, Referee => within!(spirit, spirit_mut, |spirit| Some(spirit.essence),
        |Some(essence)| (spirit.essence, spirit.max_essence) = (essence, spirit.max_essence.max(essence)));
    /// Maximum Essence on this trip.
    max_essence: Option<Essence>, "maximum Essence", SpiritTrip, Referee =>
        within!(spirit, spirit_mut, |spirit| Some(spirit.max_essence),
            |Some(max)| (spirit.essence, spirit.max_essence) = (spirit.essence.min(max), max));
    /// One of its own Influences.
    influence: Vec<Name> as INFLUENCE, "Influences", Spirit, Referee, clear ["influences"] =>
        within!(spirit, spirit_mut, |spirit| spirit.own.clone(), |own| spirit.own = distinct(own));
    /// An Influence gained on this trip.
    gained: Vec<Name> as INFLUENCE, "gained Influences", SpiritTrip, Referee, clear [] =>
        within!(spirit, spirit_mut, |spirit| spirit.gained.clone(), |gained| spirit.gained = distinct(gained));
    /// What it is bound to.
    binding: Option<Name> as TEXT, "bound to", Spirit, Referee, clear [] => Storage {
        read: |being, _| being.mind.spirit()?.binding.as_ref().map(Binding::name),
        write: Being::set_binding,
    };
    /// The goal that keeps a dead character's spirit here.
    staying_for: Option<Text>, "staying for", SpiritTrip, Referee, clear [] =>
        within!(spirit, spirit_mut, |spirit| spirit.goal.clone(), |goal| spirit.goal = goal);
    /// The free Essence that a destroyed spirit has left.
    remains: Option<Essence>, "free Essence left", Remains, Referee, clear [] => Storage {
        read: |being, _| Some(being.mind.remains()?.pool),
        write: |being, pool| being.mind.set_remains(pool.unwrap_or_default()),
    };

    /// The character's level.
    level: Option<Level>, "level", Level, Player, clear [] => at!(sheet.level);
    /// Hit dice as the stat block has them, such as 4+1, 6** or 1/2.
    hd: Option<HitDice>, "hit dice", Monster, Referee => Storage {
        read: |being, _| being.sheet.level.map(HitDice::from),
        write: |being, dice| being.sheet.level = dice.map(HitDice::whole),
    };
    /// What sort of inhabitant it is. The awake see elementals and undead.
    kind: Option<Kind>, "kind", Monster, Referee => Storage {
        read: |being, _| if let Nature::Monster(kind) = being.sheet.nature { Some(kind) } else { None },
        write: |being, kind| being.sheet.nature = kind.map_or(being.sheet.nature, Nature::Monster),
    };
    /// The score that is 14.
    best: Option<Ability>, "best score (14)", AssignedScores, Referee, clear [] => Storage {
        read: |being, _| being.sheet.best.filter(|_| being.sheet.scores.contains(&None)),
        write: |Being { sheet, .. }, best| (sheet.best, sheet.worst) = (best, sheet.worst.filter(|_| sheet.worst != best)),
    };
    /// The score that is 7.
    worst: Option<Ability>, "worst score (7)", AssignedScores, Referee, clear [] => Storage {
        read: |being, _| being.sheet.worst.filter(|_| being.sheet.scores.contains(&None)),
        write: |Being { sheet, .. }, worst| (sheet.worst, sheet.best) = (worst, sheet.best.filter(|_| sheet.best != worst)),
    };
    /// Intelligence.
    int: Option<Score>, "Int", Scores, Player, clear [] => at!(sheet.scores[0]);
    /// Wisdom.
    wis: Option<Score>, "Wis", Scores, Player, clear [] => at!(sheet.scores[1]);
    /// Charisma.
    cha: Option<Score>, "Cha", Scores, Player, clear [] => at!(sheet.scores[2]);
    /// A memorised spell. These are also the usual ones that `memorise` restores.
    spell: Vec<Spell>, "spells", Spells, Player, clear ["spells"] => Storage {
        read: |being, _| being.magic.ready.iter().filter(|spell| spell.refresh.is_none()).cloned().collect(),
        write: Being::add_spells,
    };
    /// A spell-like ability, and how soon it comes back: a day unless given.
    ability: Vec<SpellLikeAbility>, "abilities", Abilities, Referee, clear ["abilities"] => Storage {
        read: |being, _| being.magic.ready.iter().filter_map(SpellLikeAbility::of).collect(),
        write: |being, abilities| being.add_spells(abilities.into_iter().map(Spell::from).collect()),
    };
    /// One of the usual spells or abilities. Only those that differ change, and what is spent stays spent.
    usual: Vec<UsualSpell>, "usual spells", UsualSpells, Player, clear [] => Storage {
        read: |being, _| being.sheet.usual_spells.iter().cloned().map(UsualSpell).collect(),
        write: |being, usual| being.correct_usual_spells(usual.into_iter().map(|UsualSpell(spell)| spell).collect()),
    };

    /// Mana, which counts towards Essence.
    mana: Option<Count>, "Mana", Essence, Player, clear [] => at!(sheet.mana);
    /// Undamaged mental health boxes, which count towards Essence.
    mental: Option<Count>, "mental boxes", Essence, Player, clear [] => at!(sheet.mental);
    /// The bonus to the Constitution check for gathering.
    con_bonus: Option<Bonus>, "Con bonus", Essence, Player, clear [] => at_or_default!(sheet.con_bonus);
    /// A Knack, which becomes an Influence.
    knack: Vec<Name> as TEXT, "Knacks", Essence, Player, clear ["knacks"] =>
        Storage { write: |being, knacks| being.sheet.knacks = distinct(knacks), ..at!(sheet.knacks) };
    /// A Specialty, which becomes an Influence.
    specialty: Vec<Name> as TEXT, "Specialties", Essence, Player, clear ["specialties"] =>
        Storage { write: |being, names| being.sheet.specialties = distinct(names), ..at!(sheet.specialties) };

    /// A monk meditates, and a cleric or paladin is divine.
    class: Option<Name> as TEXT, "class", Background, Player, clear [] => at!(sheet.class);
    /// The purse. Without one, drugs are not checked against it.
    silver: Option<Silver>, "purse", Background, Player, clear [] => at!(sheet.silver);
    /// A short-term goal.
    goal: Vec<Text>, "short-term goals", Background, Player, clear ["goals"] => at!(sheet.goals);
    /// The class has meditative powers.
    meditates: bool, "meditates", Background, Player, clear [] => at!(sheet.meditates);
    /// A teacher has shown them how to project.
    taught: bool, "taught to project", Background, Player, clear [] => at!(sheet.taught);
    /// They keep a holy symbol on the plane.
    divine: bool, "divine", Background, Player, clear [] => at!(sheet.divine);
    /// They see spirits while awake.
    sees_spirits: bool, "sees spirits", Background, Player, clear [] => at!(sheet.sees_spirits);
    /// The referee plays them, among the foes until `side` says otherwise.
    npc: bool, "an NPC", Background, Referee, clear [] =>
        Storage { read: |being, _| being.sheet.nature == Nature::Npc, write: Being::set_npc };

    /// The self-image. A character starts with `self`, and a monster with its own name.
    form: Option<Name> as FORM, "self-image", Manner, Player, clear [] =>
        Storage { read: |being, _| Some(being.sheet.self_image.clone()), write: Being::set_self_image };
    /// How it fights, in `act` and in the odds: best unless given.
    tactic: Option<Tactic>, "tactic", Manner, Referee, clear [] => at_or_default!(sheet.tactic);
    /// A known form. Those that are given are the whole repertoire.
    repertoire: Vec<Name> as FORM, "known forms", Repertoire, Referee, clear [] => Storage {
        read: |being, _| being.forms.clone(),
        write: |being, forms| being.forms = if forms.is_empty() { vec![being.sheet.self_image.clone()] } else { distinct(forms) },
    };
    /// A fear or flaw, which takes 2 Astral HP unless it ends in `:3`.
    weakness: Vec<TypedWeakness>, "weaknesses", Secrets, Referee, clear [] => Storage {
        read: |being, _| being.secrets.weaknesses.iter().cloned().map(TypedWeakness).collect(),
        write: |being, typed| being.secrets.weaknesses = typed.into_iter().map(|TypedWeakness(it)| it).collect(),
    };
    /// A note, for the referee alone.
    note: Vec<Text>, "notes", Secrets, Referee, clear [] => at!(secrets.notes);
    /// Where they are. A place that is new comes into being.
    at: Option<Name> as PLACE, "where", Place, Player, clear [] =>
        by_rule(|being, table| Some(table[being.place].name.clone()));
    /// They do not exist for players until revealed.
    hidden: bool, "hidden from the players", Hidden, Referee, clear [] => at!(role.hidden);

    /// The state of the body.
    body: Option<BodyState>, "body", Body, Referee => by_rule(|being, _| being.body_state());
    /// Where the body lies.
    body_at: Option<Name> as PLACE, "body lies at", Body, Referee =>
        by_rule(|being, table| Some(table[being.body?.place].name.clone()));
    /// Essence gained for good, added to every later trip.
    permanent_essence: Option<Essence>, "permanent Essence", Lasting, Referee, clear [] =>
        at_or_default!(ledger.permanent_essence);
    /// Sanity attacks still owed.
    sanity_attacks: Option<Count>, "sanity attacks owed", Lasting, Referee, clear [] =>
        at_or_default!(ledger.sanity_attacks);
    /// Influences gained over all trips.
    lifetime_influences: Option<Count>, "lifetime Influences", Lasting, Referee, clear [] =>
        at_or_default!(ledger.lifetime_influences);
    /// They have been on the plane before.
    projected: bool, "has projected before", Lasting, Referee, clear [] => at!(ledger.has_projected);

    /// Its recorded weaknesses.
    weaknesses: bool, "weaknesses", ClearOnly, Referee, clear [] =>
        Storage { read: |being, _| !being.secrets.weaknesses.is_empty(), write: |being, _| being.secrets.weaknesses.clear() };
    /// The referee's notes on it.
    notes: bool, "notes", ClearOnly, Referee, clear [] =>
        Storage { read: |being, _| !being.secrets.notes.is_empty(), write: |being, _| being.secrets.notes.clear() };
    /// Whether it is a Malignant.
    malignant: bool, "Malignant", ClearOnly, Referee, clear [] => at!(role.malignant);
    /// What it has done this round.
    actions: bool, "this round's actions", ClearOnly, Referee, clear [] =>
        Storage { read: |being, _| being.used != Budget::default(), write: |being, _| being.used = Budget::default() };
}

keywords! {
    /// What a cord can be set to.
    CordState { Intact = "intact", Broken = "broken" }
}

impl CordState {
    fn of(cord: Cord) -> Option<Self> {
        (cord != Cord::None).then_some(if cord.is_intact() { Self::Intact } else { Self::Broken })
    }
}

values!(CordState => Placeholder::new("", Values::Words(CordState::WORDS)));
