//! What can be checked of the pages without a browser.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use silvercord_pages::wording::for_tapping;
use silvercord_pages::{Context, Dialog, Live, Need, Supplied};
use silvercord_rules::{Code, Response, SeededDice, Throwaway, Viewer};

type Table = Throwaway<SeededDice>;

/// A traveller, a spirit, free Essence, an empty body, a trail and a waiting question, so that most buttons show.
const SCENE: &[&str] = &[
    "seat Sam",
    "character Mira --level 5 --int 16 --wis 10 --cha 9 --spell Fireball:3 --spell Sleep:1",
    "character Volg --level 3 --int 5 --wis 11 --cha 13 --mana 1 --mental 5 --knack Iron --goal Home",
    "character \"O'Hara the Bold\" --level 2 --int 9 --wis 9 --cha 9",
    "character Ansa --level 1 --int 9 --wis 9 --cha 9 --spell Light:1",
    "assign Mira Sam",
    "assign Volg Sam",
    "monster Doubt --hd 8 --form Fog --ability Dread:1h",
    "weakness Doubt \"plain facts\"",
    "project Mira \"O'Hara the Bold\" --by magic",
    "set \"O'Hara the Bold\" --cord broken",
    "move \"O'Hara the Bold\" \"Old Mill\"",
    "knockout Volg",
    "leave Volg",
    "spirit Hound --rank 3 --essence 4 --influence Hunger",
    "destroy Hound",
    "die Volg --ask",
    "encounter --dice 6,1",
];

fn table(more: &[&str]) -> Table {
    let mut table = Throwaway::new(SeededDice::new(1));
    for line in SCENE.iter().chain(more) {
        table.play(Viewer::Referee, line).unwrap_or_else(|refusal| panic!("{line}: {refusal}"));
    }
    table
}

fn sam(table: &Table) -> Viewer {
    Viewer::Seat(table.game().table().seat_named(&"Sam".parse().unwrap()).unwrap())
}

fn patch(live: &mut Live, table: &Table, viewer: Viewer) -> Option<Value> {
    let view = table.game().view(viewer);
    let message = live.update(&Context::new(table.game(), viewer, &view, "Friday"), [], false)?;
    Some(serde_json::from_str(&message).unwrap())
}

fn draw(table: &mut Table, viewer: Viewer, dialog: &Dialog) -> String {
    let supplied = match dialog.need() {
        Need::Answer(line) => match table.play(viewer, &line) {
            Ok(Response::Reply(reply)) => Supplied::Reply(reply),
            Ok(_) => Supplied::Nothing,
            Err(refusal) => Supplied::Refusal(refusal),
        },
        Need::Nothing | Need::Referees(_) => Supplied::Nothing,
    };
    let view = table.game().view(viewer);
    dialog.draw(&Context::new(table.game(), viewer, &view, "Friday"), &supplied).into_string()
}

fn attributes(html: &str, name: &str) -> Vec<String> {
    let value = |rest: &str| rest[..rest.find('"').unwrap()].replace("&quot;", "\"").replace("&amp;", "&");
    html.split(&format!(" {name}=\"")).skip(1).map(value).collect()
}

/// The fragments with each being chosen in turn, and every dialog that buttons lead to from there.
fn crawl(table: &mut Table, viewer: Viewer) -> Vec<String> {
    let mut pages = Vec::new();
    for being in table.game().view(viewer).beings {
        let mut live = Live::default();
        live.choose(being.name.as_str());
        let whole = patch(&mut live, table, viewer).unwrap();
        pages.extend(whole["set"].as_object().unwrap().values().map(|html| html.as_str().unwrap().to_owned()));
    }
    let (mut opened, mut next) = (BTreeSet::new(), 0);
    while let Some(html) = pages.get(next) {
        for json in attributes(html, "data-open").into_iter().chain(attributes(html, "data-print")) {
            if opened.insert(json.clone()) {
                pages.push(draw(table, viewer, &serde_json::from_str(&json).unwrap()));
            }
        }
        next += 1;
    }
    pages
}

/// Dialogs that a player has no button for, but could still ask for.
fn forged(table: &mut Table, viewer: Viewer) -> Vec<String> {
    let kinds = "menu rules roll summary paper-sheets paper-reference character being edit attack shift move project \
        memorise leave touch create bind eat forecast advice guide add monster spirit bestiary import place more wait \
        house-rules rulings phrases meter odds players preview";
    let mut pages = Vec::new();
    for kind in kinds.split_whitespace() {
        for (being, other) in [("Mira", "Doubt"), ("Mira", "Lurker"), ("Doubt", "Lair"), ("Lurker", "Mira")] {
            let dialog = json!({
                "dialog": kind, "being": being, "victim": other, "food": other, "place": other, "command": "attack",
                "fields": [["name", being], ["victim", other], ["axis", "world"]],
            });
            pages.push(draw(table, viewer, &serde_json::from_value(dialog).unwrap()));
        }
    }
    pages
}

#[test]
fn a_patch_carries_only_what_changed() {
    let (mut table, mut live) = (table(&["monster Gnat --hd 2 --count 20"]), Live::default());
    let sam = sam(&table);
    live.choose("Mira");
    assert!(patch(&mut live, &table, sam).unwrap()["set"].as_object().unwrap().len() > 20);
    assert_eq!(patch(&mut live, &table, sam), None);

    table.play(Viewer::Referee, "harm Doubt 5").unwrap();
    let change = patch(&mut live, &table, sam).unwrap();
    let fragments: Vec<_> = change["set"].as_object().unwrap().values().collect();
    assert!(matches!(fragments[..], [figure] if figure.as_str().unwrap().contains("Doubt")), "{change}");
    assert_eq!(change["order"], json!({}));
}

#[test]
fn secrets_change_no_byte_of_a_players_pages() {
    let secrets = [
        "monster Lurker --hd 3 --hidden --form Shadow --ability Gaze",
        "monster Sleeper --hd 3 --hidden --at Lair",
        "spirit Ghost --rank 2 --essence 2 --hidden",
        "beats Shadow self",
        "note Doubt \"fears the dawn\"",
        "weakness Doubt mirrors",
        "set Doubt --int 18 --wis 3",
        "phrase luck fortune",
    ];
    let pages = |secrets: &[&str], viewer: fn(&Table) -> Viewer| {
        let mut table = table(secrets);
        let viewer = viewer(&table);
        [crawl(&mut table, viewer), forged(&mut table, viewer)].concat()
    };
    for viewer in [sam, |_: &Table| Viewer::Screen] {
        let (without, with) = (pages(&[], viewer), pages(&secrets, viewer));
        without.iter().zip(&with).for_each(|(without, with)| assert_eq!(without, with));
        assert_eq!(without.len(), with.len());
    }
    assert_ne!(pages(&[], |_| Viewer::Referee), pages(&secrets, |_| Viewer::Referee));
}

#[test]
fn every_button_carries_a_command_that_the_rules_can_read() {
    for viewer in [Viewer::Referee, sam(&table(&[]))] {
        let pages = crawl(&mut table(&[]), viewer);
        let lines: BTreeSet<_> = pages.iter().flat_map(|html| attributes(html, "data-line")).collect();
        assert!(lines.len() > 5, "{lines:?}");
        for line in lines {
            let Err(refusal) = table(&[]).play(viewer, &line) else { continue };
            let faults = [Code::Syntax, Code::UnknownCommand, Code::BadValue, Code::UnknownName, Code::RefereeOnly];
            assert!(!faults.contains(&refusal.code), "{line}: {refusal}");
        }
    }
}

#[test]
fn a_refusal_keeps_its_cause_and_loses_its_flags() {
    let mut table = table(&[]);
    for line in ["project Volg --by magic", "project Ansa --by meditation", "return \"O'Hara the Bold\"", "wake Zed"] {
        let typed = table.play(Viewer::Referee, line).unwrap_err().message;
        let tapped = for_tapping(&typed);
        assert!(tapped.starts_with(&typed.split(". ").next().unwrap().replace('`', "")), "{tapped}");
        assert!(["--", "`", "restore-cord", "show"].iter().all(|mark| !tapped.contains(mark)), "{tapped}");
    }
}
