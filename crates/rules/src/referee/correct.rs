//! `set`: the referee's last word on any value (C6).

use super::{places, sheet};
use crate::action::{must_be, must_control};
use crate::astral::bodies::{abandon_body, set_body, throw_out, tie_cord};
use crate::astral::combat::Cord;
use crate::astral::fuel::with_hp_following;
use crate::command::Args;
use crate::keyword::keywords;
use crate::log::{Told, Tone};
use crate::name::{Name, distinct};
use crate::quantity::Essence;
use crate::refusal::{Result, refuse, require};
use crate::state::{Being, BeingId, Binding, BodyState, Budget, Mind, Nature, Status, Viewer};
use crate::turn::Turn;

keywords! {
    /// What `set --clear` can empty. Those before `npc` are on a player's own sheet.
    Field {
        Level = "level", Int = "int", Wis = "wis", Cha = "cha", Class = "class",
        Spells = "spells" | "spell" | "abilities" | "ability", Silver = "silver",
        Meditates = "meditates", Taught = "taught", Divine = "divine",
        Mana = "mana", Mental = "mental", ConBonus = "con-bonus", Knacks = "knacks" | "knack",
        Specialties = "specialties" | "specialty", Goals = "goals" | "goal", SeesSpirits = "sees-spirits",
        Npc = "npc", Best = "best", Worst = "worst", Hidden = "hidden", Weaknesses = "weaknesses", Notes = "notes",
        Malignant = "malignant", Binding = "binding", Influences = "influences" | "influence", Gained = "gained",
        StayingFor = "staying-for", Projected = "projected", Actions = "actions",
    }
}

impl Field {
    pub(super) fn is_players(self) -> bool {
        self < Self::Npc
    }

    fn clear(self, Being { sheet, magic, role, secrets, mind, ledger, used, .. }: &mut Being) {
        match (self, mind.spirit_mut()) {
            (Self::Level, _) => sheet.level = None,
            (Self::Int, _) => sheet.scores[0] = None,
            (Self::Wis, _) => sheet.scores[1] = None,
            (Self::Cha, _) => sheet.scores[2] = None,
            (Self::Class, _) => sheet.class = None,
            (Self::Spells, _) => (sheet.usual_spells, *magic) = Default::default(),
            (Self::Silver, _) => sheet.silver = None,
            (Self::Meditates, _) => sheet.meditates = false,
            (Self::Taught, _) => sheet.taught = false,
            (Self::Divine, _) => sheet.divine = false,
            (Self::Mana, _) => sheet.mana = None,
            (Self::Mental, _) => sheet.mental = None,
            (Self::ConBonus, _) => sheet.con_bonus = Default::default(),
            (Self::Knacks, _) => sheet.knacks.clear(),
            (Self::Specialties, _) => sheet.specialties.clear(),
            (Self::Goals, _) => sheet.goals.clear(),
            (Self::SeesSpirits, _) => sheet.sees_spirits = false,
            (Self::Npc, _) if sheet.nature == Nature::Npc => sheet.nature = Nature::Character,
            (Self::Best, _) => sheet.best = None,
            (Self::Worst, _) => sheet.worst = None,
            (Self::Hidden, _) => role.hidden = false,
            (Self::Weaknesses, _) => secrets.weaknesses.clear(),
            (Self::Notes, _) => secrets.notes.clear(),
            (Self::Malignant, _) => role.malignant = false,
            (Self::Projected, _) => ledger.has_projected = false,
            (Self::Actions, _) => *used = Budget::default(),
            (Self::StayingFor, Some(spirit)) => spirit.goal = None,
            (Self::Binding, Some(spirit)) => (spirit.binding, spirit.far) = (None, false),
            (Self::Influences, Some(spirit)) => spirit.own.clear(),
            (Self::Gained, Some(spirit)) => spirit.gained.clear(),
            (Self::Npc | Self::Binding | Self::Influences | Self::Gained | Self::StayingFor, _) => {}
        }
    }
}

keywords! {
    /// What a cord can be set to.
    CordSetting { Intact = "intact", Broken = "broken" }
}

/// The named being, if the speaker may edit it: a player's own, while it is awake (V6).
pub(crate) fn editable(turn: &Turn, name: &Name) -> Result<BeingId> {
    let id = turn.find(name)?;
    must_control(&turn.eyes(), &turn[id])?;
    require!(
        turn.speaker == Viewer::Referee || turn[id].mind == Mind::Awake,
        WrongState,
        "You can edit {} only while they are awake. Ask the referee.",
        turn[id].name
    );
    Ok(id)
}

pub(crate) fn set(turn: &mut Turn, args: &Args) -> Result {
    let id = editable(turn, &args.next()?)?;
    sheet::must_be_players_flags(turn, args)?;
    let name = turn.name(id);
    let changes = describe(args, true);
    require!(!changes.is_empty(), Syntax, "What should change? Add a flag such as --level 4. `help set` lists them.");
    if args.has("spell") {
        turn.seek_ruling_in_encounter(|| format!("{name} to change their spells: {changes}"))?;
    }

    let (cleared, nature): (Vec<Field>, _) = (args.each("clear")?, turn[id].sheet.nature);
    with_hp_following(turn.edit(id), |being| {
        cleared.into_iter().for_each(|field| field.clear(being));
        being.role.hidden |= args.has("hidden");
        sheet::fill_in(being, args)
    })?;
    if turn[id].role.side == nature.usual_side() {
        turn.edit(id).role.side = turn[id].sheet.nature.usual_side();
    }
    set_whereabouts(turn, id, args)?;
    set_trip(turn, id, args)?;
    set_spirit(turn, id, args)?;
    set_lasting(turn, id, args)?;
    turn.tell_each(
        |eyes| eyes.controls(&eyes.table[id]).then(|| describe(args, eyes.is_referee())).filter(|it| !it.is_empty()),
        |changes| Told::new(Tone::Note, format!("{name}'s sheet is corrected: {changes}.")),
    );
    if matches!(turn[id].mind, Mind::Unconscious(Some(_)) | Mind::Spirit(_)) && (args.has("mana") || args.has("mental"))
    {
        turn.tell_referee(
            "Essence counts what stood before the knockout. For this trip, correct the spirit's Essence itself."
                .to_owned(),
        );
    }
    Ok(())
}

/// The changes in words. Only the referee hears of those to a being's secrets.
fn describe(args: &Args, with_secrets: bool) -> String {
    let changes = args.given().filter_map(|(flag, value)| match (flag, value.parse()) {
        ("force", _) => None,
        ("hidden", _) | ("clear", Ok(Field::Hidden | Field::Notes)) if !with_secrets => None,
        ("clear", _) => Some(format!("{value} cleared")),
        _ => Some(format!("{flag} {value}").trim_end().to_owned()),
    });
    changes.collect::<Vec<_>>().join(", ")
}

fn set_whereabouts(turn: &mut Turn, id: BeingId, args: &Args) -> Result {
    require!(
        turn[id].body.is_some() || !(args.has("body") || args.has("body-at")),
        BodyUnavailable,
        "{} has no body of their own. Use --at to say where they are.",
        turn[id].name
    );
    let in_body = matches!(turn[id].mind, Mind::Awake | Mind::Unconscious(_));
    for (flag, moves_mind, moves_body) in [("at", true, in_body), ("body-at", in_body, true)] {
        let Some(name) = args.flag(flag)? else { continue };
        let place = places::reach(turn, &name, !turn[id].role.hidden)?;
        if moves_mind {
            places::disclose(turn, id, place);
        }
        let being = turn.edit(id);
        if moves_mind {
            being.place = place;
        }
        if let Some(body) = being.body.as_mut().filter(|_| moves_body) {
            body.place = place;
        }
    }
    if let Some(state) = args.flag::<BodyState>("body")? {
        if state != BodyState::Empty {
            throw_out(turn, id);
        }
        set_body(turn, id, state);
    }
    Ok(())
}

fn set_trip(turn: &mut Turn, id: BeingId, args: &Args) -> Result {
    let Some(flag) = ["hp", "max-hp", "cord", "wearing", "by"].into_iter().find(|flag| args.has(flag)) else {
        return Ok(());
    };
    must_be(&turn[id], &[Status::Astral], &format!("set --{flag}"))?;
    let trip = turn.edit_trip(id);
    let (hp, max) = (args.flag("hp")?, args.flag("max-hp")?);
    trip.vitality.max = max.unwrap_or(trip.vitality.max.max(hp.unwrap_or_default()));
    trip.vitality.hp = hp.unwrap_or(trip.vitality.hp.min(trip.vitality.max));
    if let Some(form) = args.flag("wearing")? {
        trip.form = form;
    }
    trip.way = args.flag("by")?.or(trip.way);
    match args.flag("cord")? {
        Some(_) if trip.cord == Cord::None => {
            refuse!(NoCord, "{} has no body, and so no cord. Leave out --cord.", turn[id].name)
        }
        Some(CordSetting::Intact) => tie_cord(turn, id)?,
        Some(CordSetting::Broken) => {
            trip.cord = Cord::Broken;
            abandon_body(turn, id);
        }
        None => {}
    }
    Ok(())
}

fn set_spirit(turn: &mut Turn, id: BeingId, args: &Args) -> Result {
    let flags = ["rank", "essence", "max-essence", "influence", "gained", "binding", "staying-for"];
    let Some(flag) = flags.into_iter().find(|flag| args.has(flag)) else { return Ok(()) };
    must_be(&turn[id], &[Status::Spirit], &format!("set --{flag}"))?;
    let has_body = turn[id].body.is_some();
    let spirit = turn.edit_spirit(id);
    let (essence, max) = (args.flag("essence")?, args.flag("max-essence")?);
    spirit.max_essence = max.unwrap_or(spirit.max_essence.max(essence.unwrap_or_default()));
    spirit.essence = essence.unwrap_or(spirit.essence.min(spirit.max_essence));
    require!(spirit.essence > Essence::MIN, BadValue, "A spirit with no Essence is destroyed. Use `destroy` for that.");
    spirit.rank = args.flag("rank")?.unwrap_or(spirit.rank);
    spirit.goal = args.flag("staying-for")?.or(spirit.goal.take());
    if let Some(binding) = args.flag("binding")? {
        spirit.binding = Some(if has_body { Binding::named(binding) } else { Binding::Object(binding) });
    }
    sheet::replace_if_given(&mut spirit.own, distinct(args.each("influence")?));
    sheet::replace_if_given(&mut spirit.gained, distinct(args.each("gained")?));
    Ok(())
}

fn set_lasting(turn: &mut Turn, id: BeingId, args: &Args) -> Result {
    let Being { name, ledger, mind, .. } = turn.edit(id);
    ledger.has_projected |= args.has("projected");
    ledger.permanent_essence = args.flag("permanent-essence")?.unwrap_or(ledger.permanent_essence);
    ledger.sanity_attacks = args.flag("sanity-attacks")?.unwrap_or(ledger.sanity_attacks);
    ledger.lifetime_influences = args.flag("lifetime-influences")?.unwrap_or(ledger.lifetime_influences);
    match (args.flag::<Essence>("remains")?, mind) {
        (None, _) => {}
        (Some(Essence::MIN), Mind::Gone(remains)) => *remains = None,
        (Some(pool), Mind::Gone(Some(remains))) => remains.pool = pool,
        (Some(_), _) => {
            refuse!(NothingToEat, "{name} has left no free Essence to correct. `destroy` a spirit to leave some.")
        }
    }
    Ok(())
}
