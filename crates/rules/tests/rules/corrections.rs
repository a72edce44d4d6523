//! Whatever was entered can be corrected or withdrawn (C6).

use crate::check::{ASTRAL, AWAKE, SPIRITS, check};

#[test]
fn a_corrected_level_or_spell_moves_astral_hp_and_keeps_the_wounds() {
    check(
        ASTRAL,
        "harm Mira 1
        set Mira --level 5 => Sam hears level 5 => Jo hears Mira's sheet has changed
        unmemorise Mira Web
        show Mira => being.astral.hp = 5 => being.astral.max_hp = 6
        set Mira --clear int => refused bad-value",
    );
}

#[test]
fn the_values_of_a_trip_can_be_set() {
    check(
        ASTRAL,
        r#"encounter
        move Mira Mill
        set Mira --hp 9 --wearing Owl --by near-death --at Moon --body-at Inn --clear actions
        show Mira => being.astral.max_hp = 9 => being.astral.form = "Owl" => being.astral.way = "near-death"
            => being.place = "Moon" => being.body_place = "Inn" => being.astral.used.moved = false
        set Doubt --cord intact => refused no-cord
        set Mira --essence 3 => refused wrong-state"#,
    );
}

#[test]
fn the_values_of_a_spirit_can_be_set() {
    check(
        SPIRITS,
        r#"set Hound --rank 5 --essence 2 --max-essence 8 --influence Rain --binding Kennel
        show Hound => being.spirit.essence = 2 => being.spirit.influences = ["Rain"]
        set Hound --essence 0 => refused bad-value
        destroy Hound
        set Hound --remains 3
        show Hound => being.remains = 3"#,
    );
}

#[test]
fn the_dead_and_the_destroyed_can_be_brought_back() {
    check(
        &[AWAKE],
        r#"die Mira
        wake Mira --force => refused body-unavailable
        set Mira --body alive
        wake Mira --force
        show Mira => being.status = "awake""#,
    );
}

#[test]
fn an_earlier_trip_can_be_entered_and_cleared() {
    check(
        &[AWAKE],
        "set Mira --meditates --projected
        project Mira --by meditation --preview
        set Mira --clear projected
        project Mira --by meditation => refused untrained",
    );
}

#[test]
fn an_npc_changes_sides_with_its_nature() {
    check(
        &[AWAKE],
        r#"set Volg --npc
        show Volg => being.side = "foes"
        side Volg neutral => Sam hears Volg takes no side
        side Volg party => Sam hears Volg joins the party
        side Volg foes
        set Volg --clear npc
        show Volg => being.side = "party""#,
    );
}

#[test]
fn forms_rulings_weaknesses_and_notes_can_be_withdrawn() {
    check(
        ASTRAL,
        r#"learn Mira Owl
        forget Mira self
        show Mira => being.forms = ["Owl"]
        beats self Fog
        beats SELF fog --withdraw
        beats self Fog --withdraw => refused unknown-name
        weakness Doubt daylight
        weakness Doubt Daylight --withdraw
        note Doubt Once an abbot
        note --withdraw Doubt Once an abbot
        show => table.rulings = [] => omits aylight => omits abbot"#,
    );
}

#[test]
fn a_place_can_be_renamed_moved_and_withdrawn() {
    check(
        ASTRAL,
        "place Cellar --within Mill
        place Mill --within Cellar => refused bad-value
        place Mill --rename Inn => Sam hears Mill is now called Inn
        place Inn --rename cellar => refused name-taken
        place Inn --withdraw
        move Mira Cellar
        place Cellar --withdraw => refused wrong-state
        place Threshold --withdraw => refused bad-value",
    );
}

#[test]
fn a_being_can_be_renamed_and_removed_in_the_middle_of_things() {
    check(
        ASTRAL,
        r#"rename Doubt Volg => refused name-taken
        rename Doubt Dismay => Sam hears Doubt is now called Dismay
        set Mira --cord broken
        possess Dismay Mira
        remove Mira
        show Dismay => being.status = "astral""#,
    );
}

#[test]
fn six_of_a_monster_are_one_command() {
    check(
        ASTRAL,
        "monster Gnat --hd 1/2 --count 6 => says Gnat 5 and Gnat 6 appear
        monster Gnat --hd 1/2 --count 2 => says Gnat 7 and Gnat 8 appear
        undo
        show gnat7 => refused unknown-name
        show gnat6",
    );
}

#[test]
fn the_clock_can_be_set_with_no_time_passing() {
    check(
        SPIRITS,
        "clock day 3, 21:30 => Jo hears day 3, 21:30 => omits burns
        spirit Late --rank 1 --essence 5
        clock 1 9:00
        wait 1d => says day 2, 09:00, Late burns 1
        clock day 1, 07:59 => refused bad-value
        clock day 2, 24:00 => refused bad-value",
    );
}

#[test]
fn one_set_renames_and_corrects_as_one_step() {
    check(
        ASTRAL,
        r#"set Doubt --hd 6 --rename Dismay => Sam hears Doubt is now called Dismay
        show Dismay => being.level = 6
        undo
        show Doubt => being.level = 4"#,
    );
}

#[test]
fn correcting_one_usual_spell_leaves_the_others_as_they_stand() {
    check(
        ASTRAL,
        r#"attack Mira Doubt self --spend Sleep --dice 1
        set Mira --usual Sleep:1 --usual Mirror:2
        show Mira => being.spells = [{"name": "Mirror", "level": 2}] => being.astral.max_hp = 4
        set Mira --usual Slumber:1 --usual Mirror:2
        show Mira => being.spells.1 = null => being.usual_spells.0.name = "Slumber"
        return Mira
        memorise Mira Light:1
        set Mira --usual Slumber:1 --usual Web:2
        show Mira => being.spells = [{"name": "Web", "level": 2}, {"name": "Light", "level": 1}]"#,
    );
}

#[test]
fn a_cleared_self_image_or_place_goes_back_to_its_default() {
    check(
        &[AWAKE],
        r#"set Mira --form Owl --at Mill
        Sam> set Mira --clear form --clear at
        show Mira => being.self_image = "self" => being.place = "Threshold"
        set Mira --clear hp => refused bad-value => says cannot be left empty
        Sam> set Mira --clear sanity-attacks => refused referee-only"#,
    );
}

#[test]
fn a_correction_that_changes_nothing_claims_nothing() {
    check(
        &[],
        "monster Sphinx --hd 3 --int 9 --wis 9 --cha 9
        set Sphinx --worst wis => says changes nothing => omits corrected",
    );
}

#[test]
fn an_unconscious_player_fills_in_what_leaving_the_body_needs_and_no_more() {
    check(
        &[AWAKE],
        r#"set Mira --clear mana
        knockout Mira
        Sam> show Mira => being.choices.2.command = "leave" => being.choices.2.needs = ["mana"]
        Sam> set Mira --mental 9 => refused wrong-state
        Sam> set Mira --mana 1 --specialty Song
        Sam> leave Mira => says 9 Essence"#,
    );
}

#[test]
fn a_death_or_a_cut_cord_by_hand_is_told_as_that_event() {
    check(ASTRAL, "set Mira --cord broken => Jo hears silver cord snaps => omits corrected");
    check(SPIRITS, "set Mira --body dead => Sam hears body dies => Sam hears What goal => omits corrected");
}
