//! What opens over the table. A dialog that follows the table is redrawn in place, so nothing typed in it is lost.

mod act;
mod adventure;
mod astral;
mod beings;
mod bestiary;
mod dream;
mod evenings;
mod frame;
mod menu;
mod more;
mod odds;
mod party;
mod picture;
mod players;
mod rulings;
mod sheet_form;
mod spell_names;
mod spirit;
mod supply;
mod time;
mod travel;

use maud::{Markup, html};
use silvercord_rules::command::Verb;
use silvercord_rules::state::Position;
use silvercord_rules::{Code, Name, Tone};

use self::frame::{refused, titled};
pub use self::supply::{Link, Need, Privilege, Supplied};
use crate::context::Context;
use crate::dialog::Dialog;
use crate::{chat, import, paper, sheet};

impl Dialog {
    /// Its HTML. Whichever dialog a viewer asks for, it is drawn from their own view.
    pub fn draw(&self, context: &Context, supplied: &Supplied) -> Markup {
        self.try_draw(context, supplied)
            .unwrap_or_else(|| titled("Gone", html! { p { "That is no longer in sight, or can no longer be done." } }))
    }

    fn try_draw(&self, context: &Context, supplied: &Supplied) -> Option<Markup> {
        let seen = |name: &Name| context.view.being(name);
        let own = |name: &Name| seen(name).filter(|being| being.mine);
        let able = |name: &Name, verb| seen(name).filter(|being| being.choice(verb).is_some());
        Some(match self {
            Self::Menu => menu::menu(context),
            Self::Rules => menu::rules(context),
            Self::Roll => menu::roll(context),
            Self::Summary => menu::summary(context),
            Self::Evenings => evenings::evenings(context, supplied),
            Self::Guide { scene } => adventure::guide::guide(context, *scene)?,
            &Self::Write { scene, step } => adventure::editor::editor(context, Position { scene, step })?,
            Self::Adventures => adventure::choose::adventures(context)?,
            Self::Wait { days, hours, minutes } => {
                time::wait(context, [days, hours, minutes].map(|it| it.as_deref().unwrap_or_default()))
            }
            Self::PaperSheets => paper::sheets(context),
            Self::PaperReference => paper::reference(context),
            Self::Preview { .. } => preview(supplied),
            Self::Being { being } => {
                seen(being).map(|being| titled(being.name.as_str(), sheet::body(context, being)))?
            }
            Self::Add => html! { (beings::add()) (dream::offer(context)) },
            &Self::Dream { what, threat, seed } => dream::dream(context, what, threat, seed)?,
            &Self::Thought { axis, seed } => html! { (silvercord_improvise::thought(axis, seed)) },
            Self::Party { game } => party::grid(context, *game),
            Self::Forms { being } => beings::forms(able(being, Verb::Forget)?)?,
            Self::Strike { being } => spirit::strike(context, own(being)?),
            Self::PaperSummary => paper::summary(context),
            Self::Character => beings::character(context),
            Self::Monster => beings::monster(context),
            Self::Spirit => beings::spirit(context),
            Self::Edit { being } => beings::edit(context, able(being, Verb::Set)?),
            Self::More { being } => more::more(context, own(being)?),
            Self::Bestiary { search, at } => bestiary::list(context, search.as_deref(), at.as_deref(), supplied),
            Self::BestiaryEntry { name } => bestiary::edit(context, name, supplied)?,
            Self::Keep { being } => bestiary::keep(own(being)?),
            Self::Import => titled("Import", import::form()),
            Self::Attack { being, victim: Some(victim) } => {
                astral::attack(context, able(being, Verb::Attack)?, seen(victim)?)?
            }
            Self::Attack { being, victim: None } => astral::victims(context, able(being, Verb::Attack)?),
            Self::Act => act::act(context, supplied),
            Self::Shift { being } => astral::shift(context, able(being, Verb::Shift)?)?,
            Self::Picture { being, of, search } => picture::for_being(own(being)?, of.as_ref(), search.as_deref()),
            Self::PlacePicture { place, search } => {
                picture::for_place(context.view.places.iter().find(|it| it.name.is(place))?, search.as_deref())
            }
            Self::Move { being, with } => travel::go(context, able(being, Verb::Move)?, with)?,
            Self::Home { being } => travel::home(context, able(being, Verb::Return)?)?,
            Self::Project { being } => travel::project(context, able(being, Verb::Project)?),
            Self::Memorise { being } => astral::memorise(able(being, Verb::Memorise)?),
            Self::Leave { being } => spirit::leave(context, able(being, Verb::Leave)?),
            Self::Touch { being } => spirit::touch(context, able(being, Verb::Touch)?)?,
            Self::Create { being } => spirit::create(context, able(being, Verb::Create)?)?,
            Self::Bind { being } => spirit::bind(able(being, Verb::Bind)?),
            Self::Eat { being, food } => spirit::eat(able(being, Verb::Eat)?, seen(food)?),
            Self::Place { place } => rulings::place(context, place.as_ref()),
            Self::HouseRules => rulings::house_rules(context),
            Self::Rulings => rulings::match_ups(context),
            Self::Phrases => rulings::phrases(context),
            Self::Meter => odds::meter(supplied),
            Self::Odds(choices) => odds::fight(context.view, choices, supplied),
            Self::Advice { being } => odds::advice(context, seen(being)?, supplied),
            Self::Forecast { being, spend } => odds::forecast(seen(being)?, spend.as_deref(), supplied),
            Self::Chances { dice } => odds::chances(dice, supplied),
            Self::Players => players::players(context, supplied),
            Self::Assign { player } => players::assign(context, player),
            Self::SeatLink { player } => players::seat_link(player, supplied),
            Self::ScreenLink => players::screen_link(supplied),
        })
    }
}

fn preview(supplied: &Supplied) -> Markup {
    let reply = match supplied {
        Supplied::Reply(reply) => reply,
        // A form that is not filled in yet has nothing to show.
        Supplied::Refusal(refusal) if refusal.code == Code::Syntax && refusal.param.is_some() => return html! {},
        _ => return refused(supplied),
    };
    // The heading only says that this is a preview. What is grave must not be scrolled out of sight.
    let mut lines: Vec<_> = reply.lines.iter().filter(|told| told.tone != Tone::Heading).collect();
    lines.sort_by_key(|told| told.tone != Tone::Grave);
    html! {
        @for told in lines {
            p class=(told.tone) { (told.text) @if let Some(working) = &told.working { " " span.working { (working) } } }
        }
        (chat::offers(&reply.offers))
    }
}
