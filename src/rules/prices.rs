//! What a [`Hop`] costs at each square of a tile, for flow fields: the vector form of
//! [`Rules::steps`](super::Rules::steps).
//!
//! A hop's steps are its move's cost times the cost of the square that it pays for, plus the extras
//! of the edges that it crosses. A square's cost is stored as a *surcharge*, which is one less. All
//! arithmetic saturates at `UNSEEN`, which also marks a square where the hop cannot land.

use fearless_simd::prelude::*;

use super::{Direction, Hop, both};
use crate::board::{Corner, TILE_SIDE, TileMask, TileRows, lanes};
use crate::cell::Cell;
use crate::dispatch::outlined;
use crate::features::{EXTRAS, SQUARE_COSTS};

/// For each square of a tile, the steps of a hop that lands there. It is `UNSEEN` if the hop cannot
/// land there, or if the steps do not fit a cell.
pub(crate) type Addends<C> = [[C; TILE_SIDE]; TILE_SIDE];

/// Loads sixteen words into a vector whose lanes are as wide as a cell.
#[inline(always)]
pub(crate) fn widened<
    S: Simd,
    C: Cell + SimdIntElement,
    V: SimdInt<S, Element = C, Array = [C; TILE_SIDE]>,
>(
    simd: S,
    words: &[u16; TILE_SIDE],
) -> V {
    V::load_array(simd, lanes(|lane| C::new(words[lane].into())))
}

impl Hop<'_> {
    /// The hop's steps, if they are the same from every square that the search expands.
    pub(crate) fn uniform_steps(&self) -> Option<u16> {
        let has_varying_steps = self.rules.features.has_any(SQUARE_COSTS | EXTRAS);
        (self.is_free() && !has_varying_steps).then_some(self.mv.cost)
    }
}

/// Writes the [`Addends`] of the hops of one search.
#[derive(Default)]
pub(crate) struct Pricer {
    /// The surcharges of the tile at `paid_at`, kept for the next hop. In a forward search, all the
    /// hops into a tile pay for the same squares.
    surcharges: TileRows,
    paid_at: Option<Corner>,
}

impl Pricer {
    /// Writes the addends of a hop into the tile at `corner`. Only `reachable` squares get steps.
    #[inline(never)]
    pub(crate) fn write<
        S: Simd,
        C: Cell + SimdIntElement,
        V: SimdInt<S, Element = C, Array = [C; TILE_SIDE]>,
    >(
        &mut self,
        simd: S,
        hop: &Hop<'_>,
        (corner, reachable): (Corner, TileMask),
        out: &mut Addends<C>,
    ) {
        let rules = hop.rules;
        let source = corner.minus(hop.offset());
        let mut landings = reachable;
        if !hop.is_free() {
            landings = both(landings, hop.mask(corner));
        }
        if rules.has_dead_ends() {
            landings = both(landings, rules.expandable(source));
        }
        // A move pays for the square on which it ends, and a backward search hops from that square.
        let paid_at = if rules.direction == Direction::Forward {
            corner
        } else {
            source
        };
        let has_costs = rules.features.has_any(SQUARE_COSTS);
        if has_costs && self.paid_at.replace(paid_at) != Some(paid_at) {
            rules.board.read_surcharges(paid_at, &mut self.surcharges);
        }
        simd.vectorize(
            #[inline(always)]
            || {
                let one = V::splat(simd, C::new(1));
                // It is shifted after each row, so a lane's lowest bit is that of the current row.
                let mut landings = widened::<S, C, V>(simd, &landings);
                let move_cost = Factor::<V>::new(simd, hop.mv.cost.into());
                let without_surcharge = move_cost.times(one);
                for (out, surcharges) in out.iter_mut().zip(&self.surcharges) {
                    let steps = if has_costs {
                        move_cost.times(widened::<S, C, V>(simd, surcharges) + one)
                    } else {
                        without_surcharge
                    };
                    // `bit - 1` is `UNSEEN` where the hop cannot land, and 0 elsewhere.
                    (steps | ((landings & one) - one)).store_array(out);
                    landings >>= 1;
                }
                if !rules.features.has_any(EXTRAS) {
                    return;
                }
                for start in hop.starts() {
                    let extras = hop.extras_from(corner.minus(start));
                    for (out, extras) in out.iter_mut().zip(&extras) {
                        V::load_array_ref(simd, out)
                            .saturating_add(widened::<S, C, V>(simd, extras))
                            .store_array(out);
                    }
                }
            },
        );
    }
}

/// Multiplies each lane by a fixed number, and saturates at `UNSEEN`.
struct Factor<V> {
    by: V,
    /// The greatest number whose product with `by` fits a cell.
    most: V,
}

impl<V> Factor<V> {
    #[inline(always)]
    fn new<S: Simd, C: Cell + SimdIntElement>(simd: S, by: u32) -> Factor<V>
    where
        V: SimdInt<S, Element = C, Array = [C; TILE_SIDE]>,
    {
        Factor {
            by: V::splat(simd, C::new(by)),
            most: V::splat(simd, C::new(C::UNSEEN.into() / by)),
        }
    }

    #[inline(always)]
    fn times<S: Simd, C: Cell + SimdIntElement>(&self, numbers: V) -> V
    where
        V: SimdInt<S, Element = C, Array = [C; TILE_SIDE]>,
    {
        outlined!(
            numbers
                .simd_gt(self.most)
                .select(V::splat(numbers.token(), C::UNSEEN), numbers * self.by)
        )
    }
}
