//! Follows one ride for a search that goes one square at a time.

use crate::rules::{Rules, Visit};
use crate::{Move, Result, Square};

/// What a search does with the squares of a ride.
pub(super) trait Rider {
    /// Where the search keeps a square's distance.
    type Place: Copy;

    /// Called once for each square that the ride comes to. `None` ends the ride.
    fn locate(&mut self, at: Square) -> Result<Option<Self::Place>>;

    /// Whether the ride has to go on past a [relay](Visit::Relay). `extra` is that of the edges so
    /// far.
    fn rides_past(&mut self, at: Square, place: Self::Place, extra: u32) -> bool;

    /// Offers a square where the ride may end, in a move of `steps`.
    fn offer(&mut self, at: Square, place: Self::Place, steps: u32) -> Result<()>;
}

/// Follows a ride to its end, or to a relay whose own ride serves the rest as well.
#[inline(always)]
pub(super) fn follow<R: Rider>(
    rules: Rules<'_>,
    mv: &Move,
    from: Square,
    rider: &mut R,
) -> Result<()> {
    let mut last: Option<(Square, R::Place)> = None;
    let mut outcome = Ok(());
    rules.follow(
        mv,
        from,
        #[inline(always)]
        |at, role, extra| {
            // `Rules::follow` may report a square twice, as an end and then as a relay.
            let place = match last {
                Some((square, place)) if square == at => Ok(Some(place)),
                _ => rider.locate(at),
            };
            let continues = match place {
                Ok(Some(place)) => {
                    last = Some((at, place));
                    match role {
                        Visit::Relay => Ok(rider.rides_past(at, place, extra)),
                        Visit::End if rules.reaches(at) => rider
                            .offer(at, place, rules.steps(mv, from, at, extra))
                            .map(|()| true),
                        Visit::End => Ok(true),
                    }
                }
                Ok(None) => Ok(false),
                Err(error) => Err(error),
            };
            continues.unwrap_or_else(|error| {
                outcome = Err(error);
                false
            })
        },
    );
    outcome
}
