//! What a [`Hop`] adds to the steps of each square of a tile: [`Rules::steps`](super::Rules::steps) for all of them at once.

use fearless_simd::prelude::*;

use super::{Direction, Hop, both};
use crate::board::{Corner, TILE_SIDE, TileMask, TileRows, lanes};
use crate::cell::Cell;
use crate::dispatch::outlined;
use crate::features::{EXTRAS, SQUARE_COSTS};

/// For each square of a tile, the steps of a hop that lands there, or `UNSEEN` if none can or they do not fit.
pub(crate) type Addends<C> = [[C; TILE_SIDE]; TILE_SIDE];

/// Sixteen words, with a lane as wide as a cell.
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
    /// Hops that give the same `Some` have the same addends: their steps depend on their landing alone.
    #[inline(always)]
    pub(crate) fn price_class(&self) -> Option<u16> {
        let paid_at_start = EXTRAS | SQUARE_COSTS.when(self.rules.direction == Direction::Backward);
        let is_alike = self.is_free()
            && !self.rules.has_dead_ends()
            && !self.rules.features.has_any(paid_at_start);
        is_alike.then_some(self.mv.cost)
    }

    /// Its steps, if they are the same from every square that the search goes on from.
    pub(crate) fn flat_price(&self) -> Option<u16> {
        (self.is_free() && !self.rules.features.has_any(SQUARE_COSTS | EXTRAS))
            .then_some(self.mv.cost)
    }
}

/// Prices the hops of one search.
pub(crate) struct Pricer {
    /// Every cost is multiplied by this.
    scale: u32,
    /// The surcharges that the last hop paid, and their tile. Going forwards, all the hops into a tile pay the same.
    surcharges: TileRows,
    paid_at: Option<Corner>,
}

impl Pricer {
    pub(crate) fn new(scale: u32) -> Pricer {
        Pricer {
            scale,
            surcharges: TileRows::default(),
            paid_at: None,
        }
    }

    /// Writes the addends of a hop into a tile, of which only the `wanted` squares may be labelled.
    #[inline(never)]
    pub(crate) fn write<
        S: Simd,
        C: Cell + SimdIntElement,
        V: SimdInt<S, Element = C, Array = [C; TILE_SIDE]>,
    >(
        &mut self,
        simd: S,
        hop: &Hop<'_>,
        (corner, wanted): (Corner, TileMask),
        out: &mut Addends<C>,
    ) {
        let (rules, source) = (hop.rules, corner.minus(hop.offset()));
        let able = if hop.is_free() {
            wanted
        } else {
            both(wanted, hop.mask(corner))
        };
        let able = if rules.has_dead_ends() {
            both(able, rules.expandable(source))
        } else {
            able
        };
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
                let (mut able, one) = (widened::<S, C, V>(simd, &able), V::splat(simd, C::new(1)));
                let cost =
                    Factor::<V>::new(simd, u32::from(hop.mv.cost).saturating_mul(self.scale));
                let flat = cost.times(one);
                for (out, surcharges) in out.iter_mut().zip(&self.surcharges) {
                    let steps = if has_costs {
                        cost.times(widened::<S, C, V>(simd, surcharges) + one)
                    } else {
                        flat
                    };
                    (steps | ((able & one) - one)).store_array(out);
                    able >>= 1;
                }
                let Some(edges) = rules.edges(EXTRAS) else {
                    return;
                };
                let scale = Factor::<V>::new(simd, self.scale);
                for start in hop.starts() {
                    let extras = edges.extras(rules.board, corner.minus(start), hop.mv.offset);
                    for (out, extras) in out.iter_mut().zip(&extras) {
                        V::load_array_ref(simd, out)
                            .saturating_add(scale.times(widened(simd, extras)))
                            .store_array(out);
                    }
                }
            },
        );
    }
}

/// A multiplication that saturates.
struct Factor<V> {
    by: V,
    /// The greatest number whose product fits.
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
