//! Choosing another picture.

use crate::command::ChoosePicture;
use crate::refusal::{Refusal, Result, require};
use crate::state::{Event, Place, Tone};
use crate::transaction::Transaction;
use crate::value::code::Code;
use crate::value::name::Name;
use crate::value::picture::ChosenPicture;
use crate::view::BeingView;

pub(crate) fn choose(tx: &mut Transaction, command: &ChoosePicture) -> Result {
    if command.place { for_place(tx, command) } else { for_being(tx, command) }
}

fn for_being(tx: &mut Transaction, ChoosePicture { name, picture, of, .. }: &ChoosePicture) -> Result {
    let id = tx.actor(ChoosePicture::VERB, name)?;
    let being = BeingView::new(&tx.viewpoint(), id).expect("whoever acts for a being sees it");
    let wanted = of.as_ref().unwrap_or(being.appearance());
    let subject = being.depicted().find(|it| it.is(wanted)).ok_or_else(|| {
        let cause = format!("{} has no form, spell, Influence or binding called \"{wanted}\".", being.name);
        Refusal::unknown(Code::UnknownName, cause, wanted, being.depicted())
    })?;
    let pictures = &mut tx.edit(id).pictures.0;
    pictures.retain(|(name, _)| !name.is(subject));
    pictures.extend(picture.map(|picture| (subject.clone(), picture)));
    tx.tell(tx.controllers(id), Tone::Note, format!("For {}, {}", being.name, news(subject, *picture)));
    Ok(())
}

fn for_place(tx: &mut Transaction, &ChoosePicture { ref name, picture, ref of, .. }: &ChoosePicture) -> Result {
    require!(tx.viewpoint().is_referee(), RefereeOnly, "Only the referee can redraw a place.", "Ask them to.");
    require!(of.is_none(), BadValue, "A place has only one picture.");
    let id = tx.viewpoint().find_place(name)?;
    tx.tell_referee(news(&tx.table()[id].name, picture));
    tx.emit(Event::Place(id, Some(Place { picture, ..tx.table()[id].clone() })));
    Ok(())
}

fn news(subject: &Name, picture: Option<ChosenPicture>) -> String {
    match picture {
        Some(picture) => format!("{subject} now has the {} for its picture.", picture.0.name()),
        None => format!("{subject} is drawn from its words again."),
    }
}
