//! Which state spaces the flood takes, and how many layers their batches have.

use smallvec::SmallVec;

use super::masks::{self, SMALL_TILES};
use super::{PerState, StateKernel};
use crate::board::{Span, TILE_SIDE, Window};
use crate::engine::bitboard::flood::piece::REACH;
use crate::engine::bitboard::flood::plan::{FloodPlan, SHORT_WAKE_DISTANCE, layers_within};
use crate::engine::bitboard::frame::{Divisor, Frame, MAX_TILES, TILE_SQUARES};
use crate::features::WRAP;
use crate::rules::StateGraph;
use crate::sort::sort;
use crate::{Result, limits};

/// The tiles may have up to this many squares for each node of the space. With more padding, the
/// planes take less memory.
const MAX_PADDING: u64 = 20;

/// A batch has several layers only if they lead from each state to at most this many states. See
/// the benchmarks "voxels".
const MAX_STATES_IN_A_BATCH: usize = 9;

/// The plan, if the flood can search this space.
pub(in super::super) fn admits(graph: StateGraph<'_>) -> Result<Option<FloodPlan<'static>>> {
    let rules = graph.all;
    let reach = reach(graph).filter(|&(x, y)| x.max(y) <= REACH);
    let is_supported = rules.is_unweighted() && !rules.totals.features.has_any(WRAP);
    let Some(reach) = reach.filter(|_| is_supported) else {
        return Ok(None);
    };
    let Some(one_state) = frame_of_one_state(graph, reach) else {
        return Ok(None);
    };
    let Some(compiled) = masks::compile(graph, one_state)? else {
        return Ok(None);
    };

    let next = next_states(graph)?;
    let layers = layers_within(SHORT_WAKE_DISTANCE, reach);
    let (batch_layers, destinations) = match states_within(&next, layers)? {
        Some(within) => (layers, within),
        None => (1, next),
    };
    let kernel = StateKernel {
        tiles_per_state: Divisor::new(one_state.tiles()),
        arrivals: compiled.arrivals,
        destinations,
        masks: compiled.masks,
        reachable: compiled.reachable,
    };
    let rows = one_state.bands * TILE_SIDE * rules.states as usize;
    let stacked = Window {
        y: Span::whole(rows as i32, false),
        ..one_state.window
    };
    let frame = Frame::new(stacked, reach.0.max(1) as usize);
    Ok(Some(FloodPlan::of_states(
        frame,
        kernel,
        batch_layers,
        reach,
    )))
}

/// The frame of one state, with the blank rows below it. `None` if all the states together would
/// have too many tiles, or too much padding.
fn frame_of_one_state(graph: StateGraph<'_>, reach: (u32, u32)) -> Option<Frame> {
    let rules = graph.all;
    let window = Window::whole(&rules.shape);
    let mut frame = Frame::new(window, reach.0.max(1) as usize);
    frame.bands = (window.height() + reach.1 as usize).div_ceil(TILE_SIDE);
    let tiles = frame.tiles() as u64 * u64::from(rules.states);
    let is_mostly_padding = tiles * TILE_SQUARES as u64 > MAX_PADDING * rules.nodes();
    let is_too_large = tiles >= MAX_TILES || (is_mostly_padding && tiles > SMALL_TILES as u64);
    (!is_too_large).then_some(frame)
}

/// The states that one rule leads to from each state.
fn next_states(graph: StateGraph<'_>) -> Result<PerState<u32>> {
    let mut all = PerState::new(graph.all.states)?;
    for state in 0..graph.all.states {
        let ends = graph.leaving(state).all();
        let mut ends = limits::listed(ends, |number| Ok(graph.transition(number).to))?;
        sort(&mut ends);
        ends.dedup();
        all.push(&ends)?;
    }
    Ok(all)
}

/// The states that a batch of `layers` leads to from each state, or `None` if visiting all of them
/// in each layer would waste too much.
///
/// It would where a frontier leaves its state with each step, as when the state is the time.
fn states_within(next: &PerState<u32>, layers: u32) -> Result<Option<PerState<u32>>> {
    let states = next.states();
    let mut all = PerState::new(states)?;
    for state in 0..states {
        let first = next.of(state as usize);
        if !first.is_empty() && !first.contains(&state) {
            return Ok(None);
        }
        let mut reached = SmallVec::<[u32; 16]>::from_slice(&[state]);
        let mut expanded = 0;
        for _ in 0..layers {
            let layer = expanded..reached.len();
            expanded = layer.end;
            for index in layer {
                for to in next.of(reached[index] as usize) {
                    if !reached.contains(to) {
                        reached.push(*to);
                    }
                    if reached.len() > MAX_STATES_IN_A_BATCH {
                        return Ok(None);
                    }
                }
            }
        }
        all.push(&reached)?;
    }
    Ok(Some(all))
}

/// How far any move gets along each axis. `None` if a ride has no limit.
fn reach(graph: StateGraph<'_>) -> Option<(u32, u32)> {
    let mut reach = (0, 0);
    for mv in &graph.all.totals.moves {
        let hops = mv.kind.max_hops()?;
        reach.0 = hops.saturating_mul(mv.offset.0.unsigned_abs()).max(reach.0);
        reach.1 = hops.saturating_mul(mv.offset.1.unsigned_abs()).max(reach.1);
    }
    Some(reach)
}
