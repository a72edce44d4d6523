//! Putting sides or beings in order (A24).

/// The die of initiative.
pub const D6: u32 = 6;

/// Orders `entrants` by a d6 each, highest first. Those who tie roll again among themselves, the highest tie first.
///
/// `roll` gives one face for each of the entrants that it is handed, and can fail if the dice are physical.
pub fn order<T: Copy, E>(entrants: &[T], roll: &mut impl FnMut(&[T]) -> Result<Vec<u32>, E>) -> Result<Vec<T>, E> {
    let mut ordered = Vec::with_capacity(entrants.len());
    let mut unsettled = vec![entrants.to_vec()];
    while let Some(group) = unsettled.pop() {
        if group.len() < 2 {
            ordered.extend(group);
            continue;
        }
        let faces = roll(&group)?;
        let rolled = |face| group.iter().zip(&faces).filter(move |pair| *pair.1 == face).map(|pair| *pair.0).collect();
        unsettled.extend((1..=D6).map(rolled));
    }
    Ok(ordered)
}
