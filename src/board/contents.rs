//! What a board holds besides its size and wrap, and how an edit gets at it.
//!
//! Clones of a board share their [`Contents`]. An edit copies them first, which is cheap because
//! each large part is itself copied on write.

use alloc::sync::Arc;

use super::edges::RimBorders;
use super::revision::{History, Shape};
use super::{Bitboard, Costs, Edges};
use crate::features::{self, Features};
use crate::{Board, Result, Square, Wrap, limits};

#[derive(Clone)]
pub(super) struct Contents {
    pub(super) unlandable: Bitboard,
    pub(super) impassable: Bitboard,
    pub(super) traps: Bitboard,
    /// How many squares are `Blocked`: both unlandable and impassable.
    pub(super) blocked: u64,
    pub(super) costs: Costs,
    pub(super) edges: Option<Edges>,
    pub(super) rim_borders: Option<RimBorders>,
    /// Empty, except in a search's own copy of a board: see [`Board::close_target`].
    pub(super) closed_targets: Bitboard,
    pub(super) history: History,
}

impl Contents {
    /// The contents of an empty board.
    fn new(width: i32, height: i32) -> Contents {
        Contents {
            unlandable: Bitboard::new(width, height),
            impassable: Bitboard::new(width, height),
            traps: Bitboard::new(width, height),
            blocked: 0,
            costs: Costs::new(width, height),
            edges: None,
            rim_borders: None,
            closed_targets: Bitboard::new(width, height),
            history: History::default(),
        }
    }

    pub(super) fn bitboards_mut(&mut self) -> [&mut Bitboard; 3] {
        [&mut self.unlandable, &mut self.impassable, &mut self.traps]
    }
}

impl Board {
    /// The contents, for an edit within the tile that holds `at`.
    pub(super) fn edit(&mut self, at: Square) -> Result<&mut Contents> {
        let shape = Shape::of(self);
        let contents = self.contents_mut()?;
        contents.history.record(shape, at);
        Ok(contents)
    }

    /// The contents, for a change to any number of tiles.
    pub(super) fn rewrite(&mut self) -> Result<&mut Contents> {
        let contents = self.contents_mut()?;
        contents.history = History::default();
        Ok(contents)
    }

    /// The contents, for this board alone to change. Searchers learn of a change only through
    /// `edit` or `rewrite`.
    pub(super) fn contents_mut(&mut self) -> Result<&mut Contents> {
        limits::AREA.check(self.area())?;
        let (width, height) = (self.width, self.height);
        let empty = || Arc::new(Contents::new(width, height));
        Ok(Arc::make_mut(self.contents.get_or_insert_with(empty)))
    }

    /// The address of the contents, or 0 if there are none. Two live boards of one size with equal
    /// addresses have the same terrain, costs and edges.
    pub(crate) fn address(&self) -> usize {
        self.contents
            .as_ref()
            .map_or(0, |all| Arc::as_ptr(all).addr())
    }

    /// The board's features, for a piece whose hops and legs have this span.
    #[inline]
    pub(crate) fn features(&self, span: (u32, u32)) -> Features {
        let wrap = features::WRAP.when(self.wrap != Wrap::None);
        // Every field is named, so that a new one has to be given its feature.
        let Some(Contents {
            unlandable,
            impassable,
            traps,
            blocked,
            costs,
            edges,
            rim_borders: _,
            closed_targets,
            history: _,
        }) = self.contents.as_deref()
        else {
            return wrap;
        };
        wrap | features::BLOCKED.when(*blocked > 0)
            | features::STOPS.when(impassable.count() > *blocked)
            | features::PASSES.when(unlandable.count() > *blocked)
            | features::TRAPS.when(traps.count() > 0)
            | features::CLOSED_TARGETS.when(closed_targets.count() > 0)
            | features::SQUARE_COSTS.when(!costs.are_all_one())
            | edges
                .as_ref()
                .map_or(features::NONE, |edges| edges.features(span))
    }
}
