//! Who can do a thing together.

use super::permission::permit;
use super::sight::Viewpoint;
use crate::command::Verb;
use crate::state::{Being, BeingId};

/// The others who could do as this being does: on its side, in its place and realm, and hidden only if it is.
pub(crate) fn companions(viewpoint: &Viewpoint, verb: Verb, id: BeingId) -> Vec<BeingId> {
    let standing = |being: &Being| (being.place, being.role.side, being.role.hidden, being.mind.status());
    let alike = viewpoint.table.ids_of(|other| standing(other) == standing(&viewpoint.table[id]));
    alike.into_iter().filter(|other| *other != id && permit::<()>(viewpoint, verb, *other, false).is_ok()).collect()
}
