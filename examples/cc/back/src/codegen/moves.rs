//! Moves between registers that must all seem to happen at once.

/// Orders `(to, from)` pairs so that none overwrites what a later one reads. `spare` gives, for a
/// register, another of its class through which to break a cycle.
pub(crate) fn sequence_moves(mut moves: Vec<(u8, u8)>, spare: impl Fn(u8) -> u8) -> Vec<(u8, u8)> {
    moves.retain(|(to, from)| to != from);
    let mut ordered = Vec::new();
    while let Some(&(blocked, _)) = moves.first() {
        match moves.iter().position(|&(to, _)| moves.iter().all(|&(_, from)| from != to)) {
            Some(free) => ordered.push(moves.swap_remove(free)),
            None => {
                ordered.push((spare(blocked), blocked));
                moves
                    .iter_mut()
                    .filter(|(_, from)| *from == blocked)
                    .for_each(|(_, from)| *from = spare(blocked));
            }
        }
    }
    ordered
}
