use silvercord_import::BestiaryEntry;
use silvercord_rules::{SeededDice, Viewer};
use silvercord_store::{Error, Playable, Unsaved};

use crate::{Evening, SAM, SCENE, name, text};

#[test]
fn names_match_loosely_and_are_never_shared() {
    let Evening { mut store, id, folder: _folder } = Evening::new(SCENE);
    assert_eq!(store.find_or_create(&name("FRIDAY")).unwrap(), id);
    assert_eq!(store.find(&name(&id.to_string())).unwrap(), id);
    assert!(matches!(store.create(&name("friday")), Err(Error::NameTaken(_))));
    assert!(store.find(&name("Fridya")).unwrap_err().to_string().contains("Did you mean \"Friday\"?"));

    let other = store.create(&name("Sunday")).unwrap();
    assert!(matches!(store.rename(other, &name("Friday")), Err(Error::NameTaken(_))));
    store.rename(id, &name("FRIDAY")).unwrap();
    assert_eq!(store.table(id).unwrap().name().as_str(), "FRIDAY");
}

#[test]
fn a_deleted_table_comes_back_whole_even_if_its_name_was_taken() {
    let mut evening = Evening::new(SCENE);
    let (id, game) = (evening.id, evening.table().game().clone());
    let tokens = evening.store.tokens(id).unwrap();
    evening.store.delete(id).unwrap();
    assert!(evening.store.table(id).is_err() && evening.store.invite(id).is_err());
    assert_eq!((evening.store.tables().unwrap(), evening.store.tokens(id).unwrap()), (vec![], vec![]));

    evening.store.create(&name("Friday")).unwrap();
    assert_eq!(evening.store.find_deleted(&name("friday")).unwrap(), id);
    assert_eq!(evening.store.undelete(id).unwrap().as_str(), "Friday 2");
    assert_eq!(evening.store.tokens(id).unwrap(), tokens);
    assert_eq!(evening.table().game(), &game);
}

#[test]
fn unseating_a_player_ends_their_token() {
    let mut evening = Evening::new(SCENE);
    let token = evening.store.issue_token(evening.id, SAM).unwrap();
    assert_eq!(evening.store.token(evening.id, SAM).unwrap(), token);
    evening.play(&["unseat Sam"]);
    assert!(evening.store.token(evening.id, SAM).is_err());
}

#[test]
fn the_bestiary_is_shared_with_every_table_of_the_folder() {
    let mut evening = Evening::new(&[]);
    let built_in = evening.store.bestiary().unwrap();
    let own =
        BestiaryEntry { about: "Ours.".into(), command: "monster Ours --hd 3".parse().unwrap(), ..built_in[0].clone() };
    evening.store.add_to_bestiary(std::slice::from_ref(&own)).unwrap();
    assert_eq!(evening.store.bestiary().unwrap(), [std::slice::from_ref(&own), &built_in[1..]].concat());

    let mut unsaved = Unsaved::new(SeededDice::new(1), Some(evening.folder.path().to_owned()));
    unsaved.play(Viewer::Referee, &format!("summon {}", own.name)).unwrap();
    assert!(text(&mut unsaved, "show").contains("Ours"));

    assert!(evening.store.remove_from_bestiary(&own.name).unwrap());
    assert_eq!(evening.store.bestiary().unwrap(), built_in);
}
