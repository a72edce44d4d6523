//! What an adventure's line will do, in the present tense, for a referee who never sees a command.

use std::fmt::Display;

use silvercord_rules::clock::in_words;
use silvercord_rules::combat::{Axis, Edge};
use silvercord_rules::command::{Action, Attack, Command, EditPlace, Resistance};
use silvercord_rules::house::HouseRules;
use silvercord_rules::keyword::Switch;
use silvercord_rules::quantity::Copies;
use silvercord_rules::state::{Realm, Side, Way};
use silvercord_rules::wording::{capitalised, listed};
use silvercord_rules::{Name, Text};

use super::sheet_sentences::{arrival, change};

/// One or more sentences, such as `Gnat comes into view.`
pub(super) fn describe(command: &Command, rules: &HouseRules) -> String {
    let mut text = action(&command.action, rules);
    if !text.ends_with(['.', '”']) {
        text.push('.');
    }
    text
}

fn action(action: &Action, rules: &HouseRules) -> String {
    use Action::*;
    match action {
        AddCharacter(it) => arrival(&it.name, "a character", &it.sheet),
        AddMonster(it) => arrival(&it.name, &copies("a monster", it.count), &it.sheet),
        AddSpirit(it) => arrival(&it.name, &copies("a spirit", it.count), &it.sheet),
        AddParty(it) => {
            it.lines.iter().map(|it| arrival(&it.name, "a character", &it.sheet)).collect::<Vec<_>>().join(" ")
        }
        Set(it) => change(&it.being, &it.sheet, &it.clear),
        Rename(it) => format!("{} is now called {}", it.name, it.to),
        Remove(it) => format!("{} leaves the game", it.name),
        Memorise(it) if it.spells.is_empty() => format!("{} memorises their usual spells", it.name),
        Memorise(it) => format!("{} memorises {}", it.name, listed(&it.spells, "and")),
        Unmemorise(it) => format!("{} no longer has {}", it.name, listed(&it.spells, "or")),
        Learn(it) => format!("{} learns the form {}", it.name, it.form),
        Forget(it) => format!("{} forgets the form {}", it.name, it.form),
        EditPlace(it) => place(it),
        ChoosePicture(it) => {
            let picture = it.picture.map_or("its usual picture".to_owned(), |it| format!("the picture “{it}”"));
            format!("{}{} is drawn with {picture}", it.name, clause("’s ", &it.of))
        }
        Beats(it) => format!("The form {} {}beats {}", it.winner, when(it.withdraw, "no longer "), it.loser),
        RecordWeakness(it) if it.withdraw => format!("{} loses the weakness “{}”.", it.name, it.text),
        RecordWeakness(it) => {
            format!("{} has the weakness “{}”{}.", it.name, it.text, clause(", where a hit takes ", &it.damage))
        }
        RecordNote(it) if it.withdraw => format!("You strike out a note on {}: {}", it.name, quoted(&it.text)),
        RecordNote(it) => format!("You keep a note on {}: {}", it.name, quoted(&it.text)),
        Hide(it) => match secrets([it.numbers, it.weaknesses, it.notes]) {
            Some(secrets) => format!("The players no longer see {}’s {secrets}", it.name),
            None => format!("{} is hidden from the players", it.name),
        },
        Reveal(it) => {
            let secrets = secrets([it.numbers, it.weaknesses, it.notes]);
            format!("{} comes into view{}", it.name, clause(", and the players see its ", &secrets))
        }
        SetSide(it) if it.side == Side::Neutral => format!("{} takes no side", it.name),
        SetSide(it) => format!("{} sides with the {}", it.name, it.side),
        SetRule(it) => format!("The house rule “{}” becomes “{}”.", it.rule, it.value),
        TeachPhrase(it) => match it.heard.as_ref().filter(|_| !it.withdraw) {
            Some(heard) => format!("Minds hear “{}” as “{heard}”.", it.said),
            None => format!("Minds hear “{}” in the usual way", it.said),
        },

        Project(it) => {
            let way = if it.by == Way::NearDeath { "coming near death" } else { it.by.word() };
            let who = group(&it.name, &it.companions, false, ["projects", "project"]);
            let others: String = it.and_as.iter().map(|it| format!(". {} arrives as {}", it.name, it.form)).collect();
            format!("{who} by {way}{}{}{others}", clause(", with ", &it.with), clause(", in the form ", &it.as_))
        }
        Return(it) => group(&it.name, &it.with, it.all, ["goes home", "go home"]),
        Revive(it) => format!("{}’s body is revived", it.name),
        CutCord(it) => format!("{}’s cord is cut", it.name),
        RestoreCord(it) => format!("{}’s cord is mended", it.name),
        Shift(it) => format!("{} shifts into the form {}{}", it.name, it.form, spells("spending", &it.spend)),
        Attack(it) => attack(it),
        Move(it) => format!("{} to {}", group(&it.name, &it.with, it.all, ["goes", "go"]), it.place),
        Follow(it) => format!("{} {}", group(&it.name, &it.with, it.all, ["follows", "follow"]), it.other),
        Possess(it) => format!("{} takes {}’s empty body", it.name, it.body),
        Evict(it) => format!("The body that {} owns or occupies is emptied", it.body),
        Think(it) => format!("{} thinks aloud{}: {}", it.name, clause(", with ", &it.feeling), quoted(&it.text)),
        StartEncounter(_) => "An encounter begins".to_owned(),
        Done(it) => format!("{} ends their turn", it.name),
        NextTurn(_) => "The turn passes".to_owned(),
        NextRound(_) => "A new round begins".to_owned(),
        EndEncounter(_) => "The encounter ends".to_owned(),

        Knockout(it) => format!("{} is knocked out", it.name),
        Leave(it) => format!("{} leaves their body as a spirit", it.name),
        Wake(it) => format!("{} wakes", it.name),
        Conclude(it) => format!("{}’s last goal is concluded", it.name),
        Touch(it) => format!("{} touches {} through {}", it.name, it.thing, it.influence),
        Create(it) => format!("{} creates {} from {}, at size {}", it.name, it.thing, it.influence, it.size),
        Unmake(it) => format!("You take {} away from {}", it.thing, it.place),
        Bind(it) if it.object.key() == "body" => format!("{} binds to their own body", it.name),
        Bind(it) => format!("{} binds to {}", it.name, it.object),
        Far(it) => format!("{} is Far Away from their binding", it.name),
        Near(it) => format!("{} is near their binding", it.name),
        SetRealm(it) => format!("{} is {} our world", it.name, if it.realm == Realm::World { "in" } else { "beyond" }),
        Fast(it) => format!("{} {} fasting", it.name, if it.fasting == Switch::On { "begins" } else { "stops" }),
        Eat(it) => format!("{} eats what is left of {}", it.name, it.food),
        Malignant(it) => format!("{} becomes a Malignant", it.name),
        Redeem(it) => format!("{} is a Malignant no longer", it.name),
        Resist(it) => {
            format!("{} {} a sanity attack", it.name, if it.result == Resistance::Pass { "resists" } else { "suffers" })
        }

        Wait(it) => format!("Time moves on by {}", in_words(it.duration.seconds(rules.round_seconds))),
        SetClock(it) => format!("The clock is set to {}", it.moment),
        Harm(it) => format!("{} takes {} harm{}", it.name, it.amount, clause(" from ", &it.by)),
        WeakHit(it) => format!("The last hit on {} struck a weakness, and takes {}", it.name, it.damage),
        Dismiss(it) => format!("You turn down what is offered for {}", it.name),
        Heal(it) => format!("{} by {}", group(&it.name, &it.with, it.all, ["is healed", "are healed"]), it.amount),
        Destroy(it) => format!("{} is destroyed", it.name),
        Die(it) => format!("{}’s body dies{}", it.name, clause(". The spirit stays: ", &it.goal.as_ref().map(quoted))),
        RollDice(it) => {
            format!("You roll {}{}{}", it.expression, clause(" for ", &it.by), when(it.secret, ", in secret"))
        }
        Say(it) => format!("{} says: {}", it.name, quoted(&it.text)),
        OutOfGame(it) => format!("You say, out of the game: {}", quoted(&it.text)),
        Narrate(it) => format!("You tell the table: {}", quoted(&it.text)),
        Settle(it) => format!("The summary{} is marked as carried back", clause(" for ", &it.name)),
        Show(it) => it.name.as_ref().map_or("You are shown the table".to_owned(), |it| format!("You are shown {it}")),
        ShowSummary(it) => format!("You are shown the summary{}", clause(" for ", &it.name)),
        ShowRules(it) => format!("You are shown the rules{}", clause(" under ", &it.rule)),
        // No adventure can hold the rest.
        other => capitalised(&other.verb().to_string()),
    }
}

fn place(place: &EditPlace) -> String {
    let EditPlace { name, symbol, within, note, hidden, shown, rename, clear, withdraw } = place;
    if *withdraw {
        return format!("The place {name} is removed");
    }
    let sentences = [
        Some(format!("There is a place called {name}{}.", clause(", inside ", within))),
        symbol.as_ref().map(|symbol| format!("From afar it looks like {symbol}.")),
        hidden.then(|| "The players do not know of it.".to_owned()),
        shown.then(|| "The players know of it.".to_owned()),
        rename.as_ref().map(|new| format!("It is renamed {new}.")),
        (!clear.is_empty()).then(|| format!("You clear “{}”.", listed(clear, "and"))),
        note.as_ref().map(|note| format!("Your note says: {}", quoted(note))),
    ];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn attack(attack: &Attack) -> String {
    let target = match attack.axis {
        _ if attack.cord => "cord",
        Axis::World => "world",
        Axis::Perception => "senses",
        Axis::Identity => "self",
    };
    let parts = [
        format!("{} attacks {}’s {target}", attack.name, attack.victim),
        clause(" with ", &attack.edge.filter(|edge| *edge != Edge::None)),
        clause(", for a hit of ", &attack.damage),
        spells("spending", &attack.spend),
        spells("feeding on", &attack.feed),
        clause(": ", &attack.idea.as_ref().map(quoted)),
    ];
    parts.concat()
}

/// Those who act together, and the verb that agrees with them.
fn group(first: &Name, others: &[Name], is_all: bool, [one, several]: [&str; 2]) -> String {
    let names = std::iter::once(first).chain(others).map(Name::as_str);
    let names: Vec<_> = names.chain(is_all.then_some("the rest of their side there")).collect();
    format!("{} {}", listed(&names, "and"), if names.len() == 1 { one } else { several })
}

fn copies(sort: &str, count: Option<Copies>) -> String {
    count.filter(|count| count.get() > 1).map_or(sort.to_owned(), |count| format!("{sort} in {count} copies"))
}

fn secrets(are_named: [bool; 3]) -> Option<String> {
    let named = ["numbers", "weaknesses", "notes"].into_iter().zip(are_named).filter(|(_, is_named)| *is_named);
    are_named.contains(&true).then(|| listed(named.map(|(secret, _)| secret), "and"))
}

fn spells(verb: &str, names: &[Name]) -> String {
    if names.is_empty() { String::new() } else { format!(", {verb} {}", listed(names, "and")) }
}

fn clause(opening: &str, value: &Option<impl Display>) -> String {
    value.as_ref().map(|value| format!("{opening}{value}")).unwrap_or_default()
}

fn when(is_so: bool, words: &str) -> &str {
    if is_so { words } else { "" }
}

fn quoted(text: &Text) -> String {
    format!("“{text}”")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn said(line: &str) -> String {
        describe(&line.parse().unwrap(), &HouseRules::default())
    }

    #[test]
    fn a_line_reads_as_sentences() {
        for (line, sentences) in [
            (
                "monster Gnat --hd 1/2 --best wis --ability Dread:1h --at Mill --hidden",
                "Gnat, a monster, joins the game. It has 1 hit die, Wis for its best score (14) and the ability \
                 Dread, and is at Mill and hidden from the players.",
            ),
            ("set Ys --level 6 --spell Web:2", "From now on, Ys has level 6 and the spell Web (2)."),
            (
                "character Ys --mental 5 --knack Iron --knack Fire",
                "Ys, a character, joins the game. Ys has 5 mental boxes. Ys’s Knacks are Iron and Fire.",
            ),
            ("move Ys Mill --with Bo", "Ys and Bo go to Mill."),
            ("project Ys Bo --by magic --and-as Bo:Bear", "Ys and Bo project by magic. Bo arrives as Bear."),
            ("wait 1h 30m", "Time moves on by 1 hour and 30 minutes."),
            ("reveal Gnat --numbers", "Gnat comes into view, and the players see its numbers."),
            ("attack Gnat Ys wis --feed Web --idea \"No.\"", "Gnat attacks Ys’s senses, feeding on Web: “No.”"),
        ] {
            assert_eq!(said(line), sentences);
        }
    }
}
