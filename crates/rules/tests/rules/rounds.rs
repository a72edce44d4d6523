//! Rounds, places and minds (A23–A27).

use crate::check::{ASTRAL, AWAKE, check};

#[test]
fn a23_a_round_allows_one_move_one_shift_and_one_attack() {
    check(
        ASTRAL,
        "attack Mira Doubt self --dice 1
        attack Mira Doubt self --dice 1
        encounter --dice 6,1
        shift Mira Owl --dice 20
        shift Mira Owl --dice 1 => refused already-acted
        attack Mira Doubt self --dice 1
        attack Mira Doubt self => refused already-acted
        move Mira Mill
        move Mira Moon => refused already-acted
        think Mira Again
        think Mira And again
        round --dice 6,1
        move Mira Moon
        end
        move Mira Mill
        end => refused no-encounter",
    );
}

#[test]
fn a24_sides_roll_each_round_and_players_wait_their_turn() {
    check(
        ASTRAL,
        "encounter --dice 4,4,2,5 => says the foes, then the party
        encounter => refused in-encounter
        Sam> attack Mira Doubt self => refused not-your-turn
        attack Volg Doubt self --dice 1
        next => Sam hears The turn passes to the party
        Sam> attack Mira Doubt self
        next --dice 6,1 => says Round 2 begins: the party, then the foes
        show => clock = 6",
    );
}

#[test]
fn a24_late_arrivals_go_last() {
    check(
        &[AWAKE],
        r#"project Mira --by magic
        encounter --dice 6,1
        project Volg --by magic
        Jo> move Volg Mill => refused not-your-turn
        next
        Jo> move Volg Mill
        rule initiative individual
        round --dice 1,2
        monster Doubt --hd 1
        show => table.encounter.order = ["Volg", "Mira", "Doubt"]"#,
    );
}

#[test]
fn a24_a_change_of_initiative_waits_for_the_next_round() {
    check(
        ASTRAL,
        "rule initiative free
        encounter
        rule initiative individual
        monster Late --hd 1
        Sam> move Mira Mill",
    );
}

#[test]
fn a24_the_order_passes_over_the_defeated_and_the_removed() {
    check(
        ASTRAL,
        r#"rule initiative individual
        encounter --dice 6,5,4
        harm Volg 9
        next => says passes to Doubt
        remove Mira
        show => table.encounter = {"round": 1, "order": ["Volg", "Doubt"], "turn": 1}"#,
    );
}

#[test]
fn a25_those_who_watch_a_move_can_follow() {
    check(
        ASTRAL,
        r#"follow Mira Doubt => refused no-trail
        move Volg Mill
        move Doubt "The Moon" => Sam hears Doubt goes to The Moon => Jo misses Doubt
        follow Volg Doubt => refused no-trail
        move Doubt Sun
        encounter --dice 6,1
        Sam> follow Mira Doubt
        show Mira => being.place = "The Moon"
        move Mira Sun => refused already-acted"#,
    );
}

#[test]
fn a25_a_trail_ends_when_the_mover_comes_back() {
    check(
        ASTRAL,
        "move Doubt Moon
        move Doubt Threshold
        follow Mira Doubt => refused no-trail",
    );
}

#[test]
fn a26_places_unfold_on_approach() {
    check(
        ASTRAL,
        r#"place House --symbol "a roof and a door"
        place Cellar --within House => Sam hears nothing
        character Cook --npc --at Cellar
        Sam> show => says House (from afar): a roof and a door => omits Cellar
        move Mira House
        Sam> show => says Cellar, within House (from afar) => omits Cook
        move Mira Cellar
        Sam> show Cook => being.status = "awake""#,
    );
}

#[test]
fn a27_projectors_in_one_place_hear_each_other() {
    check(
        ASTRAL,
        "Sam> think --feeling dread Mira The door is open => Jo hears Mira thinks, with dread: The door is open
        Sam> think Mira I have 2 HP left => Jo hears Mira thinks => Jo misses 2 HP
        think Doubt They are mine => Sam hears nothing => says no projector
        monster Castaway --hd 1 --kind mortal
        think Castaway Help me => Sam hears Help me
        move Volg Mill
        think Mira Where is she => Jo hears nothing
        Sam> ooc Pizza is here => Jo hears Sam (out of game): Pizza is here",
    );
}

#[test]
fn a27_the_table_can_teach_mind_sense_a_phrase() {
    check(
        ASTRAL,
        r#"phrase bennies "the favour of the gods"
        think Mira I need bennies => heard = "I need the favour of the gods"
        phrase Bennies --withdraw
        think Mira I need bennies => heard = "I need bennies""#,
    );
}

#[test]
fn the_seconds_that_rounds_leave_are_told_only_when_seconds_pass() {
    check(
        ASTRAL,
        "wait 1r => says it is day 1, 08:00:06.
        wait 1h => says it is day 1, 09:00.
        show => says It is day 1, 09:00:06.",
    );
}
