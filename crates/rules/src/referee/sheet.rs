//! Filling in a sheet from the flags that `character`, `monster` and `set` share.

use std::str::FromStr;

use super::correct::Field;
use crate::HitDice;
use crate::astral::combat::Ability;
use crate::clock::Span;
use crate::command::{Args, find};
use crate::name::{Name, distinct, position};
use crate::quantity::SpellLevel;
use crate::refusal::{Result, refuse, require};
use crate::state::{Being, Magic, Nature, Sheet, Spell, Viewer};
use crate::turn::Turn;

/// `Name` or `Name:DURATION`: a first-level spell that comes back by itself (A30).
struct SpellLikeAbility(Spell);

impl FromStr for SpellLikeAbility {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let rated = text
            .rsplit_once(':')
            .filter(|(_, rate)| rate.trim_start().starts_with(|first: char| first.is_ascii_digit()));
        let (name, rate) = rated.map_or((text, Ok(Span::DAY)), |(name, rate)| (name, rate.parse()));
        let name = name.parse().map_err(|error| format!("{error}"))?;
        Ok(Self(Spell { name, level: SpellLevel::MIN, refresh: Some(rate.map_err(|error| format!("{error}"))?) }))
    }
}

impl Sheet {
    pub(super) fn blank(nature: Nature, self_image: Name) -> Self {
        Self {
            nature,
            level: None,
            scores: [None; 3],
            best: None,
            worst: None,
            class: None,
            self_image,
            usual_spells: Vec::new(),
            silver: None,
            meditates: false,
            taught: false,
            divine: false,
            mana: None,
            mental: None,
            con_bonus: Default::default(),
            knacks: Vec::new(),
            specialties: Vec::new(),
            goals: Vec::new(),
            sees_spirits: false,
        }
    }

    /// Whether a monster's scores rest on a best or a worst that the referee has not chosen (A29).
    pub fn scores_are_assumed(&self) -> bool {
        matches!(self.nature, Nature::Monster(_))
            && self.scores.contains(&None)
            && (self.best.is_none() || self.worst.is_none())
    }
}

/// Refuses a player the flags that are the referee's: all but a player character's own fields (V6).
pub(super) fn must_be_players_flags(turn: &Turn, args: &Args) -> Result {
    if turn.speaker == Viewer::Referee {
        return Ok(());
    }
    let on_a_character =
        |name: &str| find("character").is_some_and(|spec| spec.flags().any(|flag| flag.name() == name));
    for (flag, value) in args.given() {
        let allowed = match flag {
            "npc" | "hidden" => false,
            "clear" => value.parse::<Field>().ok().is_none_or(Field::is_players),
            _ => on_a_character(flag),
        };
        require!(allowed, RefereeOnly, "Only the referee can use --{flag} like that. Ask them to.");
    }
    Ok(())
}

/// Sets each field whose flag is given, and leaves the others.
pub(super) fn fill_in(being: &mut Being, args: &Args) -> Result {
    let sheet = &mut being.sheet;
    sheet.level = args.flag("level")?.or(args.flag("hd")?.map(HitDice::whole)).or(sheet.level);
    for ability in Ability::ALL {
        let score = &mut sheet.scores[*ability as usize];
        *score = args.flag(ability.word())?.or(*score);
    }
    let (best, worst) = (args.flag("best")?, args.flag("worst")?);
    require!(
        best.is_none() || best != worst,
        BadValue,
        "The best score cannot also be the worst. Choose two different ones."
    );
    sheet.best = best.or(sheet.best.filter(|_| sheet.best != worst));
    sheet.worst = worst.or(sheet.worst.filter(|_| sheet.worst != best));
    match (args.flag("kind")?, args.has("npc"), sheet.nature) {
        (None, false, _) => {}
        (Some(kind), false, Nature::Monster(_)) => sheet.nature = Nature::Monster(kind),
        (None, true, Nature::Character | Nature::Npc) => sheet.nature = Nature::Npc,
        _ => refuse!(
            WrongState,
            "--kind is for a monster, and --npc for a character. Leave out the one that does not fit."
        ),
    }
    sheet.class = args.flag("class")?.or(sheet.class.take());
    sheet.silver = args.flag("silver")?.or(sheet.silver);
    sheet.mana = args.flag("mana")?.or(sheet.mana);
    sheet.mental = args.flag("mental")?.or(sheet.mental);
    sheet.con_bonus = args.flag("con-bonus")?.unwrap_or(sheet.con_bonus);
    sheet.meditates |= args.has("meditates");
    sheet.taught |= args.has("taught");
    sheet.divine |= args.has("divine");
    sheet.sees_spirits |= args.has("sees-spirits");
    replace_if_given(&mut sheet.knacks, distinct(args.each("knack")?));
    replace_if_given(&mut sheet.specialties, distinct(args.each("specialty")?));
    replace_if_given(&mut sheet.goals, args.each("goal")?);

    let mut spells: Vec<Spell> = args.each("spell")?;
    spells.extend(args.each("ability")?.into_iter().map(|SpellLikeAbility(ability)| ability));
    if !spells.is_empty() {
        sheet.usual_spells.clone_from(&spells);
        being.magic = Magic { ready: spells, returning: Vec::new() };
    }
    if let Some(form) = args.flag("form")? {
        change_self_image(being, form);
    }
    Ok(())
}

pub(super) fn replace_if_given<T>(list: &mut Vec<T>, given: Vec<T>) {
    if !given.is_empty() {
        *list = given;
    }
}

/// The new self-image takes the old one's place, in the repertoire and as the form worn.
fn change_self_image(being: &mut Being, form: Name) {
    let old = std::mem::replace(&mut being.sheet.self_image, form.clone());
    if let Some(index) = position(&being.forms, &old) {
        being.forms[index] = form.clone();
        being.forms = distinct(std::mem::take(&mut being.forms));
    }
    if let Some(trip) = being.mind.trip_mut().filter(|trip| trip.form.is(&old)) {
        trip.form = form;
    }
}
