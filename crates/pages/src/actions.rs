//! What the chosen being can do now, within reach of a thumb.

use std::collections::HashSet;

use maud::{Markup, html};
use silvercord_rules::Name;
use silvercord_rules::command::{Attack, Claim, Done, Follow, Possess, Resist, Resistance, Return, Verb};
use silvercord_rules::state::{Budget, LastAttack, Status, Way};
use silvercord_rules::view::{BeingView, Choice, CordView, ViewerRole};

use crate::context::Context;
use crate::controls::Button;
use crate::dialog::Dialog;
use crate::fingerprints::{Each, fingerprint};
use crate::fragments::Fragments;
use crate::gauge::gauge;
use crate::offers;

/// More victims than this are left to the attack dialog.
const VICTIMS_AT_HAND: usize = 2;

pub(crate) fn add(page: &mut Fragments, context: &Context, actor: Option<&BeingView>, actor_fingerprint: Option<u64>) {
    let view = context.view;
    let targets = view.beings.iter().map(|it| {
        let cord = it.astral.as_ref().map(|astral| astral.cord);
        (&it.name, it.side(), &it.place, it.status, cord, &it.trails)
    });
    let has_company =
        actor.map(|being| [Verb::Return, Verb::Follow].map(|verb| !context.companions(being, verb).is_empty()));
    let table = (view.encounter.is_some(), view.has_malignant, &view.claimable);
    let inputs = fingerprint(&(actor_fingerprint, Each(targets), has_company, table));
    page.add_lazily("actions", "at-hand", inputs, || html! { div #at-hand { (at_hand(context, actor)) } });
    offers::add(page, context);
}

fn at_hand(context: &Context, actor: Option<&BeingView>) -> Markup {
    match actor {
        Some(being) => html! { (vitals(context, being)) @if context.can_act() { (buttons(context, being)) } },
        None if !context.can_act() => html! {},
        None if context.view.role == ViewerRole::Player => html! {
            @if context.view.has_malignant { p { "Your character has become a Malignant, whom the referee plays." } }
            @else if context.view.claimable.is_empty() { p { "You have no character yet. Make one, or the referee can give you one." } }
            @else { p { "You have no character yet. Take one who is ready, or make your own." } }
            (claims(context))
            @let make = Button::opens("Make a character", Dialog::Character).icon("plus");
            div.row { @if context.view.claimable.is_empty() { (make.primary()) } @else { (make) } }
        },
        None => html! {
            p { "Nobody is here yet. Add a monster or a character, or invite players to make their own." }
            div.row {
                (Button::opens("Enter the party", Dialog::Party { game: None }).primary().icon("pen"))
                (Button::opens("Add someone", Dialog::Add).icon("plus"))
                (Button::opens("Invite players", Dialog::Players).icon("people"))
            }
        },
    }
}

fn claims(context: &Context) -> Markup {
    let claim = |name: &Name| Button::sends(format!("Play {name}"), Claim::new(name.clone())).primary();
    html! { div.row.deeds.urgent { @for name in &context.view.claimable { (claim(name)) } } }
}

fn vitals(context: &Context, being: &BeingView) -> Markup {
    let used = being
        .astral
        .as_ref()
        .and_then(|it| it.numbers.as_ref())
        .map(|it| it.used)
        .filter(|_| context.view.encounter.is_some());
    html! {
        div.vitals {
            h2 { (being.name) }
            (gauge(being))
        }
        @if let Some(Budget { moved, shifted, attacked, .. }) = used {
            ul.budget aria-label="Left this round" {
                @for (what, is_used) in [("attack", attacked), ("shift", shifted), ("move", moved)] {
                    li.used[is_used] { (what) span.unseen { (if is_used { " used" } else { " left" }) } }
                }
            }
        }
    }
}

fn buttons(context: &Context, being: &BeingView) -> Markup {
    let (mut buttons, mut reasons) = (Vec::new(), Vec::new());
    for choice in &being.choices {
        // The dialog asks for what a sheet lacks, so that closes nothing here.
        let closed = choice.closed.as_ref().filter(|_| choice.needs.is_empty());
        let offered = for_choice(context, being, choice);
        reasons.extend(closed.filter(|why| !offered.is_empty() && !reasons.contains(why)));
        buttons.extend(offered.into_iter().map(|button| button.closed(closed.cloned())));
    }
    let reaches_spirits = being.spirit.is_some()
        || (being.status == Some(Status::Awake) && being.stats.as_ref().is_some_and(|stats| stats.sees_spirits));
    if context.is_referee() && reaches_spirits && context.spirits_beside(being).next().is_some() {
        buttons
            .push(Button::opens("Strike", Dialog::Strike { being: being.name.clone() }).icon("attack").shortcut("a"));
    }
    html! {
        @for (class, is_urgent) in [("urgent", true), ("usual", false)] {
            div.row.deeds.(class) {
                @for button in buttons.iter().filter(|button| button.is_primary() == is_urgent) { (button) }
            }
        }
        @if being.status == Some(Status::Gone) && !context.is_referee() {
            p { "The referee decides what becomes of " (being.name) "." }
            (claims(context))
            div.row { (Button::opens("Make another character", Dialog::Character).icon("plus")) }
        }
        @if let Some(owner) = &being.possessing {
            p { (being.name) " walks and talks in " (owner) "'s body, until driven out. Tell the table what it does." }
            div.row { (Button::opens("Roll dice", Dialog::Roll).icon("dice")) }
        }
        @for why in reasons { p.why { (why) } }
    }
}

/// The buttons for one choice. The chat box speaks, and the sheet has the rest.
fn for_choice(context: &Context, being: &BeingView, choice: &Choice) -> Vec<Button> {
    let name = || being.name.clone();
    let for_each =
        |button: &dyn Fn(_) -> Button| choice.targets.iter().cloned().map(|it| button(it).primary()).collect();
    let button = match choice.command {
        Verb::Attack => return attacks(context, being, choice),
        Verb::Follow if choice.closed.is_none() => return follows(context, being, choice),
        Verb::Possess => {
            return for_each(&|body| {
                Button::sends(format!("Possess {body}'s body"), Possess::new(name(), body)).icon("body")
            });
        }
        Verb::Eat => {
            return for_each(&|food| {
                Button::opens(format!("Eat {food}"), Dialog::Eat { being: name(), food }).icon("drop")
            });
        }
        Verb::Resist => {
            let results = [("Sanity attack resisted", Resistance::Pass), ("Not resisted", Resistance::Fail)];
            return results.map(|(label, result)| Button::sends(label, Resist::new(name(), result)).primary()).into();
        }
        Verb::Shift => Button::opens("Shift", Dialog::Shift { being: name() }).icon("shift").shortcut("s"),
        Verb::Move => {
            Button::opens("Move", Dialog::Move { being: name(), with: Vec::new() }).icon("move").shortcut("m")
        }
        Verb::Return if context.companions(being, Verb::Return).is_empty() => go_home_alone(context, being),
        Verb::Return => Button::opens("Go home", Dialog::Home { being: name() }).icon("body"),
        Verb::Done if !context.is_referee() => {
            let is_due = being.turn.is_some_and(|turn| turn.attacked && turn.is_awaited());
            Button::sends("Done", Done::new(name())).icon("check").shortcut("d").class(if is_due { "due" } else { "" })
        }
        Verb::Project => Button::opens("Project", Dialog::Project { being: name() }).icon("star"),
        Verb::Memorise => Button::opens("Spells", Dialog::Memorise { being: name() }).icon("book"),
        Verb::Leave => Button::opens("Leave the body", Dialog::Leave { being: name() }).icon("spirit").primary(),
        Verb::Touch => Button::opens("Touch", Dialog::Touch { being: name() }).icon("touch"),
        Verb::Create => Button::opens("Create", Dialog::Create { being: name() }).icon("star"),
        Verb::Bind => Button::opens("Bind", Dialog::Bind { being: name() }).icon("bind"),
        _ => return Vec::new(),
    };
    vec![button]
}

fn go_home_alone(context: &Context, being: &BeingView) -> Button {
    let button = Button::sends("Go home", Return::new(being.name.clone())).icon("body");
    let way = being.astral.as_ref().and_then(|astral| astral.numbers.as_ref()?.way);
    // The referee can undo it, and in an encounter is asked first.
    if way != Some(Way::Drugs) || context.is_referee() || context.view.encounter.is_some() {
        return button;
    }
    button.confirms(format!("{}'s trip ends, and another will take more drugs.", being.name))
}

fn follows(context: &Context, being: &BeingView, choice: &Choice) -> Vec<Button> {
    let has_company = !context.companions(being, Verb::Follow).is_empty();
    let mut buttons = Vec::new();
    // A pack leaves many trails to one place, and one of them is enough.
    let mut places = HashSet::new();
    let leads_to = |other: &Name| Some(Vec::from_iter(context.view.being(other)?.trails.iter().map(|trail| &trail.to)));
    for other in choice.targets.iter().filter(|other| places.insert(leads_to(other))) {
        let follow = Follow::new(being.name.clone(), other.clone());
        buttons.push(Button::sends(format!("Follow {other}"), follow.clone()));
        buttons
            .extend(has_company.then(|| Button::sends(format!("All follow {other}"), Follow { all: true, ..follow })));
    }
    buttons.into_iter().map(|button| button.icon("trail").primary()).collect()
}

fn attacks(context: &Context, being: &BeingView, choice: &Choice) -> Vec<Button> {
    let dialog = |victim| Dialog::Attack { being: being.name.clone(), victim };
    let victims = choice.targets.iter().filter_map(|victim| context.view.being(victim));
    let enemies = victims.filter(|victim| victim.party != being.party && !victim.neutral && choice.closed.is_none());
    let at_hand = |victim: &BeingView| {
        Button::opens(format!("Attack {}", victim.name), dialog(Some(victim.name.clone()))).icon("attack").primary()
    };
    let again = again(context, being, choice);
    let room = if again.is_some() || context.is_referee() { 1 } else { VICTIMS_AT_HAND };
    let mut buttons: Vec<_> = enemies.take(room).map(at_hand).collect();
    if choice.targets.len() > buttons.len() {
        let label = if buttons.is_empty() { "Attack" } else { "Attack…" };
        buttons.push(Button::opens(label, dialog(None)).icon("attack").shortcut("a"));
    }
    again.into_iter().chain(buttons).collect()
}

/// The last attack once more, with no spell and no claim, while its victim can still take it.
fn again(context: &Context, being: &BeingView, choice: &Choice) -> Option<Button> {
    let LastAttack { victim, axis, cord } = being.last_attack.clone()?;
    let has_cord = context.view.being(&victim)?.astral.as_ref()?.cord == CordView::Intact;
    let aim = if cord { "silver cord" } else { axis.aim() };
    (choice.closed.is_none() && choice.targets.contains(&victim) && (has_cord || !cord)).then(|| {
        let label = format!("Again: {victim}'s {aim}");
        Button::sends(label, Attack { cord, ..Attack::new(being.name.clone(), victim, axis) }).primary()
    })
}
