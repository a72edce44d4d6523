//! What can be checked of the pages without a browser.

use std::collections::{BTreeSet, HashMap};

use scraper::{ElementRef, Html, Selector};
use serde_json::{Value, json};

use silvercord_pages::{Context, Dialog, Live, Need, PageRefusal, Supplied};
use silvercord_rules::command::Verb;
use silvercord_rules::view::Choice;
use silvercord_rules::{
    Command, CurrentView, Dice, Difference, NoTactics, Outcome, Refusal, SeededDice, Throwaway, View, Viewer,
};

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
        table.play(Viewer::Referee, *line).unwrap_or_else(|refusal| panic!("{line}: {refusal}"));
    }
    table
}

fn sam(table: &Table) -> Viewer {
    Viewer::Seat(table.game().table().seat_named(&"Sam".parse().unwrap()).unwrap())
}

fn patch(live: &mut Live, table: &Table, viewer: Viewer) -> Option<Value> {
    patch_for(live, table, viewer, &table.game().view(viewer), &Difference::Anything)
}

fn patch_for(live: &mut Live, table: &Table, viewer: Viewer, view: &View, difference: &Difference) -> Option<Value> {
    let message = live.update(&Context::new(table.game(), viewer, view, "Friday"), difference, [], false)?;
    Some(serde_json::from_str(&message).unwrap())
}

fn draw(table: &mut Table, viewer: Viewer, dialog: &Dialog) -> String {
    let supplied = match dialog.need() {
        Need::Refused(refusal) => Supplied::Refusal(refusal),
        Need::ReplyTo(command) => match table.play(viewer, &*command) {
            Ok(Outcome::Reply(reply)) => Supplied::Reply(reply),
            Ok(_) => Supplied::Nothing,
            Err(refusal) => Supplied::Refusal(refusal),
        },
        Need::Nothing | Need::Evenings | Need::Referees(_) => Supplied::Nothing,
    };
    let view = table.game().view(viewer);
    dialog.draw(&Context::new(table.game(), viewer, &view, "Friday"), &supplied).into_string()
}

fn attributes(html: &str, name: &str) -> Vec<String> {
    let value = |rest: &str| rest[..rest.find('"').unwrap()].replace("&quot;", "\"").replace("&amp;", "&");
    html.split(&format!(" {name}=\"")).skip(1).map(value).collect()
}

/// Some dialogs lead to another of their kind for ever, as a dream does to the next.
const DIALOGS_OF_A_KIND: usize = 8;

/// The fragments with each being chosen in turn, and every dialog that buttons lead to from there.
fn crawl(table: &mut Table, viewer: Viewer) -> Vec<String> {
    let mut pages = Vec::new();
    for being in table.game().view(viewer).beings {
        let mut live = Live::default();
        live.choose(being.name.as_str());
        let whole = patch(&mut live, table, viewer).unwrap();
        pages.extend(whole["set"].as_object().unwrap().values().map(|html| html.as_str().unwrap().to_owned()));
    }
    let (mut opened, mut next) = (HashMap::<_, BTreeSet<_>>::new(), 0);
    while let Some(html) = pages.get(next) {
        for json in attributes(html, "data-open").into_iter().chain(attributes(html, "data-print")) {
            let dialog: Dialog = serde_json::from_str(&json).unwrap();
            let of_its_kind = opened.entry(std::mem::discriminant(&dialog)).or_default();
            if of_its_kind.len() < DIALOGS_OF_A_KIND && of_its_kind.insert(json) {
                pages.push(draw(table, viewer, &dialog));
            }
        }
        next += 1;
    }
    pages
}

/// Dialogs that a player has no button for, but could still ask for.
fn forged(table: &mut Table, viewer: Viewer) -> Vec<String> {
    let kinds = "menu rules roll summary paper-sheets paper-reference character being edit attack shift move project \
        memorise leave touch create bind eat forecast advice guide add monster spirit bestiary keep evenings import place more wait \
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
fn a_page_that_is_patched_move_by_move_equals_a_fresh_one() {
    let moves = r#"attack Mira Doubt self --spend Sleep --dice 19
        shift Mira Wolf --dice 1
        picture Mira owl
        done Mira
        attack Doubt Mira world --cord --dice 20
        end
        rule coin gold
        hide Doubt
        reveal Doubt --numbers
        reveal Doubt
        side Doubt neutral
        possess Doubt Mira
        evict Doubt
        restore-cord Mira
        place Vault --hidden --symbol "a key"
        move Doubt Vault
        move Mira "Old Mill"
        harm Mira 9
        return Mira
        bind Volg Lantern
        far Volg
        near Volg
        eat Volg Hound
        malignant Volg
        rename Ansa Anna
        knockout Anna
        die Anna
        undo"#;
    let mut table = table(&[]);
    let mut pages = OpenPage::for_everyone(&table);
    for line in moves.lines() {
        table.play(Viewer::Referee, line).unwrap_or_else(|refusal| panic!("{line}: {refusal}"));
        pages.iter_mut().for_each(|page| page.assert_follows(&table, line));
    }
}

#[test]
fn so_does_one_that_is_patched_through_random_choices() {
    let mut accepted = 0;
    for seed in 0..8 {
        let mut table = table(&["monster Gnat --hd 1 --count 2", "assign Ansa Sam", "project Ansa --by magic --force"]);
        let (mut pages, mut dice) = (OpenPage::for_everyone(&table), SeededDice::new(seed));
        for _ in 0..60 {
            let mut lines = ["undo", "next", "end", "encounter", "wait 1h", "claim Ansa"].map(String::from).to_vec();
            for being in &table.game().view(Viewer::Referee).beings {
                for Choice { command, targets, .. } in &being.choices {
                    let rest = match command {
                        Verb::Remove | Verb::Destroy | Verb::Die => continue,
                        Verb::Attack => "world",
                        Verb::Harm | Verb::Heal => "1",
                        Verb::Project => "--by magic",
                        _ => "",
                    };
                    lines.push(format!("{command} \"{}\" {rest}", being.name));
                    lines.extend(
                        targets.iter().map(|target| format!("{command} \"{}\" \"{target}\" {rest}", being.name)),
                    );
                }
            }
            let line = &lines[dice.roll(lines.len() as u32) as usize - 1];
            if table.play(Viewer::Referee, line.as_str()).is_ok() {
                accepted += 1;
                pages.iter_mut().for_each(|page| page.assert_follows(&table, line));
            }
        }
    }
    assert!(accepted > 200, "only {accepted} moves were made");
}

/// A page that acts for one being, with the fragments and lists that its patches have left it.
struct OpenPage {
    viewer: Viewer,
    actor: &'static str,
    view: Option<CurrentView>,
    live: Live,
    shown: HashMap<String, Value>,
}

impl OpenPage {
    fn new(viewer: Viewer, actor: &'static str) -> Self {
        Self { viewer, actor, view: None, live: Live::default(), shown: HashMap::new() }
    }

    fn for_everyone(table: &Table) -> [Self; 5] {
        let (referee, sam) = (Viewer::Referee, sam(table));
        [(referee, "Mira"), (referee, "Doubt"), (sam, "Mira"), (sam, "Volg"), (Viewer::Screen, "")]
            .map(|(viewer, actor)| Self::new(viewer, actor))
    }

    fn take_patch(&mut self, table: &Table) {
        let difference = self.view.as_mut().map_or(Difference::Anything, |view| view.update(table.game(), None));
        let view = self.view.get_or_insert_with(|| CurrentView::new(table.game(), self.viewer)).get();
        let Some(patch) = patch_for(&mut self.live, table, self.viewer, view, &difference) else { return };
        for part in ["set", "order"] {
            let values = patch[part].as_object().unwrap().iter();
            self.shown.extend(values.map(|(id, value)| (format!("{part} {id}"), value.clone())));
        }
    }

    fn assert_follows(&mut self, table: &Table, line: &str) {
        // The choice comes second, or else the round could move it on.
        self.take_patch(table);
        let mut fresh = Self::new(self.viewer, self.actor);
        for page in [&mut *self, &mut fresh] {
            page.live.choose(page.actor);
            page.take_patch(table);
        }
        for (id, value) in &fresh.shown {
            assert_eq!(self.shown.get(id), Some(value), "{:?} as {}, after {line}", self.viewer, self.actor);
        }
    }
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
fn no_open_button_is_refused() {
    for viewer in [Viewer::Referee, sam(&table(&[]))] {
        let pages = crawl(&mut table(&[]), viewer);
        let open = |html: &String| {
            let buttons = Selector::parse("[data-line]:not([aria-disabled])").unwrap();
            Html::parse_fragment(html)
                .select(&buttons)
                .map(|it| it.attr("data-line").unwrap().to_owned())
                .collect::<Vec<_>>()
        };
        let lines: BTreeSet<_> = pages.iter().flat_map(open).collect();
        assert!(lines.len() > 5, "{lines:?}");
        for line in lines {
            table(&[]).play(viewer, &line).unwrap_or_else(|refusal| panic!("{line}: {refusal}"));
        }
    }
}

#[test]
fn each_witness_can_follow_to_each_place() {
    let lines = [
        "end",
        "monster Moth --hd 1 --count 3",
        "move \"Moth 1\" Attic",
        "move \"Moth 2\" Attic",
        "move \"Moth 3\" Cellar",
    ];
    for witness in ["Mira", "Doubt"] {
        let mut live = Live::default();
        live.choose(witness);
        let whole = patch(&mut live, &table(&lines), Viewer::Referee).unwrap();
        let at_hand = whole["set"]["at-hand"].as_str().unwrap();
        assert_eq!(
            [1, 2, 3].map(|moth| at_hand.contains(&format!("Follow Moth {moth}"))),
            [true, false, true],
            "{witness}"
        );
    }
}

#[test]
fn a_player_is_asked_before_ending_a_trip_that_they_paid_for() {
    for (way, is_asked) in [("drugs", true), ("magic", false)] {
        let table = table(&["end", "return Mira", &format!("project Mira --by {way}")]);
        let mut live = Live::default();
        live.choose("Mira");
        let whole = patch(&mut live, &table, sam(&table)).unwrap();
        assert_eq!(attributes(whole["set"]["at-hand"].as_str().unwrap(), "data-confirm").len(), usize::from(is_asked));
    }
}

#[test]
fn a_player_whose_character_is_gone_is_offered_another() {
    let table = table(&["end", "destroy Mira"]);
    let mut live = Live::default();
    live.choose("Mira");
    let whole = patch(&mut live, &table, sam(&table)).unwrap();
    let at_hand = whole["set"]["at-hand"].as_str().unwrap();
    assert!(at_hand.contains("Play Ansa"), "{at_hand}");
}

/// What a page shows of a refusal, which must hold no command syntax.
fn tapped(refusal: &Refusal) -> Value {
    let shown = json!(PageRefusal::tapped(refusal));
    let message = shown["message"].as_str().unwrap();
    assert!(message.starts_with(&refusal.cause) && !message.contains("--") && !message.contains('`'), "{message}");
    shown
}

#[test]
fn a_refusal_keeps_its_whole_cause_and_its_hint_becomes_a_button() {
    let mut table = table(&["character \"St. Anne\" --level 1 --int 9 --wis 9 --cha 9"]);
    for (line, button) in [
        ("set \"St. Anne\" --hp 3", Some("Project")),
        ("project Ansa --by meditation", Some("Put “meditates” on the sheet")),
        ("return \"O'Hara the Bold\"", Some("Restore the cord")),
        ("project Volg --by magic", None),
        ("wake Zed", None),
    ] {
        let shown = tapped(&table.play(Viewer::Referee, line).unwrap_err());
        let label: String = Html::parse_fragment(shown["hint"].as_str().unwrap()).root_element().text().collect();
        assert_eq!(label, button.unwrap_or_default(), "{line}");
    }
}

/// A form's input, with what it holds and something else that it could hold.
struct Input {
    name: String,
    value: String,
    other: Option<String>,
}

impl Input {
    fn of(element: ElementRef) -> Self {
        let attribute = |name| element.attr(name).unwrap_or_default().to_owned();
        let (value, other) = match (element.value().name(), element.attr("type")) {
            ("div", _) => (String::new(), Some("Glimmer:1".to_owned())),
            ("select", _) => {
                let options = || element.child_elements().map(|it| (it.attr("selected"), it.attr("value").unwrap()));
                let value = options().find(|it| it.0.is_some()).or(options().next()).unwrap().1;
                (value.to_owned(), options().map(|it| it.1).find(|it| ![value, ""].contains(it)).map(str::to_owned))
            }
            (_, Some("hidden")) => (attribute("value"), None),
            (_, Some("checkbox" | "radio")) if element.attr("checked").is_some() => (attribute("value"), None),
            (_, Some("checkbox" | "radio")) => (String::new(), Some(attribute("value"))),
            (_, Some("number")) => {
                let next = attribute("value").parse().map_or(2, |now: i64| now + 1);
                (attribute("value"), Some(next.to_string()))
            }
            _ => (attribute("value") + &element.text().collect::<String>(), Some("3".to_owned())),
        };
        Self { name: attribute("name") + &attribute("data-joined"), value, other }
    }
}

#[test]
fn every_form_takes_each_field_changed_or_emptied_or_says_why_in_the_pages_words() {
    let [forms, controls] =
        ["form[data-command]", "[name]:not([name=''], details), [data-joined]"].map(|it| Selector::parse(it).unwrap());
    let (scene, mut edits) = (table(&[]), 0);
    for viewer in [Viewer::Referee, sam(&scene)] {
        for page in crawl(&mut table(&[]), viewer).iter().map(|html| Html::parse_fragment(html)) {
            for form in page.select(&forms) {
                let verb = form.attr("data-command").unwrap().parse().unwrap();
                let (inputs, is_edit) = (
                    form.select(&controls).map(Input::of).collect::<Vec<_>>(),
                    form.attr("data-changes-only").is_some(),
                );
                for (index, input) in inputs.iter().enumerate().filter(|(_, it)| it.other.is_some()) {
                    for value in [input.other.as_deref().unwrap(), ""] {
                        let fields =
                            inputs.iter().enumerate().filter_map(|(at, it)| match it.name.strip_prefix("--") {
                                Some(flag) if is_edit && at == index && value.is_empty() => Some(("--clear", flag)),
                                _ if at == index => Some((&*it.name, value)),
                                Some(_) if is_edit => None,
                                _ => Some((&*it.name, &*it.value)),
                            });
                        let mut game = scene.game().clone();
                        let played = Command::from_fields(verb, fields).map_err(Refusal::from).and_then(|command| {
                            game.play(viewer, &command, &mut SeededDice::new(1), &Vec::new(), &NoTactics)
                        });
                        match played {
                            Err(refusal) => drop(tapped(&refusal)),
                            Ok(_) if is_edit && !value.is_empty() => {
                                assert_ne!(game.table(), scene.game().table(), "{} changed nothing", input.name);
                                edits += 1;
                            }
                            Ok(_) => {}
                        }
                    }
                }
            }
        }
    }
    assert!(edits > 100, "only {edits} edits were accepted");
}
