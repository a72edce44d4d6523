//! Who hears a thought, and dice as players write them.

use crate::check::{ASTRAL, check};

#[test]
fn a27_out_of_game_talk_is_unheard_unless_the_speaker_insists() {
    check(
        ASTRAL,
        r#"Sam> think Mira Who ordered pizza? => chatter = true => heard = "" => says out-of-game talk => Jo hears nothing
        => offers = ["ooc Who ordered pizza?", "think --insist Mira Who ordered pizza?"]
        Sam> think --insist Mira Who ordered pizza? => chatter = false => Jo hears Mira thinks: Who ordered pizza?
        Sam> think Mira Whose turn is it to keep watch? => chatter = false => Jo hears keep watch
        Sam> think Mira Volg, run! My phone died. => heard = "Volg, run!" => says Part of it => Jo misses phone"#,
    );
}

#[test]
fn a27_a_beings_name_belongs_to_the_game_for_those_who_know_it() {
    check(
        ASTRAL,
        r#"Sam> think Mira does volg get a save? => heard = "a bracing against harm, with volg in mind."
        monster "Pizza Golem" --hd 1 --hidden
        Sam> think Mira Is there a pizza golem? => chatter = true
        reveal "Pizza Golem"
        Sam> think Mira Is there a pizza golem? => chatter = false"#,
    );
}

#[test]
fn a27_the_speaker_is_shown_who_will_hear_of_those_that_they_see() {
    check(
        ASTRAL,
        r#"monster Castaway --hd 1 --kind mortal --hidden
        Sam> think --preview Mira Hello => says Volg will hear it => omits Castaway => hearers = ["Volg"]
        think --preview Mira Hello => says Volg and Castaway will hear it
        think Castaway Hello => says Castaway is hidden => hearers = [] => Sam hears nothing
        move Volg Mill
        Sam> think --preview Mira Hello => says Nobody in sight => hearers = []"#,
    );
}

#[test]
fn a27_the_referee_can_let_a_monsters_thought_be_heard() {
    check(
        ASTRAL,
        r#"think Doubt Mine => hearers = [] => offers = ["think --shared Doubt Mine"] => Sam hears nothing
        think --shared Doubt Mine => hearers = ["Mira", "Volg"] => Sam hears Doubt thinks: Mine => omits Nobody
        assign Doubt Jo
        Jo> think --shared Doubt Mine => refused referee-only"#,
    );
}

#[test]
fn a_roll_is_taken_as_players_write_it() {
    check(
        ASTRAL,
        r#"roll 1d20+2 sneak --dice 11 => total = 13 => Sam hears rolls 13 for sneak.
        roll d20 for "the door" --dice 11 => says rolls 11 for the door.
        roll d66 --dice 3,5 => total = 35
        roll 2-in-6 --dice 3 => success = false => says rolls 3, which fails.
        roll 2-in-6 --by Mira --spend Sleep --dice 3 => success = true => says needing at most 2 + 1 Sleep
        roll 3x d20 >= 10 --dice 9,10,20 => totals = [9, 10, 20] => successes = 2 => says 9, 10 and 20, of which 2 succeed.
        roll 2x d20 --by Mira --spend Web => refused bad-value
        roll 1d20 sneak +2 => refused bad-value
        rule check-dice 2d6! => refused bad-value"#,
    );
}

#[test]
fn c5_a_physical_die_that_explodes_is_thrown_again() {
    check(
        ASTRAL,
        "roll d6! + d8 --dice 6,8 => refused wrong-dice => says Roll 1d6 more
        roll d6! + d8 --dice 6,8,7 => refused wrong-dice => says A d6 has no 7
        roll d6! + d8 --dice 6,8,2 => total = 16
        Sam> dice physical
        Sam> roll d6! + d8 luck
        Sam> answer 1 6,8 => says 1d6
        Sam> answer 2 6 => says 1d6
        Sam> answer 3 1 => total = 21
        Sam> roll d6!
        Sam> answer 4 6
        Sam> answer 5 roll => says [6!+",
    );
}

#[test]
fn a_lower_case_name_gets_a_capital_only_where_it_starts_the_games_own_sentence() {
    check(
        ASTRAL,
        r#"place "the mill" => Sam hears The mill takes shape
        move Mira "the mill" => Sam hears Mira goes to the mill
        narrate and then, nothing => Sam hears and then, nothing"#,
    );
}
