//! Who is in the fight that odds are asked for, and where it is.

use crate::access::sight::Viewpoint;
use crate::refusal::{Result, refuse};
use crate::state::{Being, BeingId, Mind, PlaceId, Side};
use crate::transaction::Lineup;

/// The two sides at a place, among the beings that the asker perceives. Guests join wherever the fight is.
///
/// With no place given, it is that of the latest attack, or else the one where most of the party faces foes. Among
/// equals it is the one with the newest foe, since that is the fight being built.
pub(super) fn find(viewpoint: &Viewpoint, at: Option<PlaceId>, guests: &[BeingId]) -> Result<Lineup> {
    let table = viewpoint.table;
    let standing =
        |(id, being): &(BeingId, &Being)| guests.contains(id) || (being.is_standing() && viewpoint.sees(*id));
    let fighters: Vec<_> = table.beings().filter(standing).collect();
    let side = |side: Side, place: PlaceId| {
        let is_here = move |(id, being): &&(BeingId, &Being)| being.place == place || guests.contains(id);
        fighters.iter().filter(move |(_, being)| being.role.side == side).filter(is_here).map(|(id, _)| *id)
    };
    let has_both =
        |place: &PlaceId| side(Side::Party, *place).next().is_some() && side(Side::Foes, *place).next().is_some();
    let party_at = |place: &PlaceId| side(Side::Party, *place).filter(|id| table[*id].place == *place).count();
    let occupied = fighters.iter().filter(|(id, being)| !guests.contains(id) && being.role.side == Side::Foes);
    let fullest = || occupied.map(|(_, being)| being.place).filter(has_both).max_by_key(party_at);
    let among_guests = || fighters.iter().map(|(_, being)| being.place).find(has_both);
    let Some(place) =
        at.or_else(|| table.latest_fight.filter(has_both)).or_else(fullest).or_else(among_guests).filter(has_both)
    else {
        refuse!(
            NoFight,
            "The party and foes do not both stand in one place.",
            "Add a monster, or bring them together."
        );
    };
    let [party, foes] = [Side::Party, Side::Foes].map(|it| side(it, place).collect());
    Ok(Lineup { place: table[place].name.clone(), party, foes })
}

/// All of the party who could project, if none of it is on the plane.
pub(super) fn would_project(viewpoint: &Viewpoint) -> Vec<BeingId> {
    if party(viewpoint).any(|(_, being)| being.mind.astral().is_some()) {
        return Vec::new();
    }
    party(viewpoint).filter(|(_, it)| it.mind == Mind::Awake && it.arrival().is_some()).map(|(id, _)| id).collect()
}

/// All of the party who stand on the plane, if none of them is at this place.
pub(super) fn would_come(viewpoint: &Viewpoint, place: PlaceId) -> Vec<BeingId> {
    let standing = || party(viewpoint).filter(|(_, being)| being.is_standing());
    if standing().any(|(_, being)| being.place == place) { Vec::new() } else { standing().map(|(id, _)| id).collect() }
}

fn party<'t>(viewpoint: &Viewpoint<'t>) -> impl Iterator<Item = (BeingId, &'t Being)> {
    viewpoint.table.beings().filter(|(id, being)| being.role.side == Side::Party && viewpoint.sees(*id))
}
