//! Which jobs the blocks take, and the piece in the form that they need.

use smallvec::SmallVec;

use super::area::Area;
use super::rows::{MoveCost, SIDE};
use crate::board::Span;
use crate::engine::Job;
use crate::features::{CLOSED_TARGETS, EXTRAS, LINKS, REBOUNDS, SQUARE_COSTS, UNWEIGHTED, WEIGHTS};
use crate::moves::Offset;
use crate::rules::{Direction, Hop};
use crate::{Move, limits};

/// The longest leap along either axis. Blocks that overlapped by more would be mostly copies.
const MAX_REACH: u32 = 3;

/// The most leaps of a piece. A short ride counts as one leap for each of its lengths.
const MAX_LEAPS: usize = 64;

/// Head starts and the costs of moves must be below these, so that they leave room in a cell of 32
/// bits.
const HEAD_START_LIMIT: u32 = 1 << 29;
const MOVE_COST_LIMIT: u64 = 1 << 24;

/// A window narrower than this is mostly padding, and is declined if it has more squares than
/// [`MAX_THIN_AREA`].
const MIN_SIDE: usize = 4;
const MAX_THIN_AREA: u64 = 1 << 16;

/// The king's leaps. The first four are the wazir's.
pub(super) const KING: [Offset; 8] = [
    (-1, 0),
    (1, 0),
    (0, -1),
    (0, 1),
    (-1, -1),
    (1, -1),
    (-1, 1),
    (1, 1),
];

/// The kernel that relaxes a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kernel {
    /// Some of the wazir's leaps, each at most once.
    Wazir,
    /// Some of the king's leaps, each at most once.
    King,
    /// Any leaps within ±2.
    Reach2,
    /// Any leaps within ±3.
    Reach3,
}

impl Kernel {
    fn reach(self) -> i32 {
        match self {
            Kernel::Wazir | Kernel::King => 1,
            Kernel::Reach2 => 2,
            Kernel::Reach3 => 3,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Leap {
    pub(super) offset: (i8, i8),
    /// The index of its prices: 1 more than that of its rule. The prices at 0 are all too high.
    pub(super) prices: u8,
    /// Whether the next leap has the same prices.
    pub(super) shares_with_next: bool,
}

/// The squares of the tile on each side of the block. No leg may lie farther from a leap's landing.
pub(super) const MARGIN: i32 = 4;

/// How the prices of one or more leaps are found.
pub(super) struct PriceRule<'a> {
    pub(super) mv: &'a Move,
    /// How many hops of the move it stands for.
    pub(super) times: i32,
    pub(super) cost: MoveCost,
    /// Whether they depend only on the move's cost and the square where it lands.
    is_by_landing: bool,
}

impl<'a> PriceRule<'a> {
    #[inline(always)]
    fn new(hop: Hop<'a>) -> PriceRule<'a> {
        let rules = hop.rules;
        let paid_at_start = EXTRAS | SQUARE_COSTS.when(rules.direction == Direction::Backward);
        PriceRule {
            mv: hop.mv,
            times: hop.times,
            cost: MoveCost::default(),
            is_by_landing: hop.is_free()
                && !rules.has_dead_ends()
                && !rules.features.has_any(paid_at_start),
        }
    }

    /// Whether another rule gives the same prices on every block.
    #[inline(always)]
    fn agrees_with(&self, other: &PriceRule<'_>) -> bool {
        self.is_by_landing && other.is_by_landing && self.mv.cost == other.mv.cost
    }

    /// Prepares it for cells of at most `top`, with every cost multiplied by `scale`.
    fn fit(&mut self, scale: u32, top: u32) {
        self.cost = MoveCost::new(u32::from(self.mv.cost) * scale, top);
    }
}

pub(crate) struct Plan<'a> {
    pub(crate) kernel: Kernel,
    pub(super) area: Area,
    pub(super) leaps: SmallVec<[Leap; 16]>,
    /// For each of the [`KING`]'s leaps, the index of its prices, or 0 if the piece lacks it.
    pub(super) prices_of_king: [u8; 8],
    pub(super) price_rules: SmallVec<[PriceRule<'a>; 8]>,
    /// Every cost is multiplied by this.
    pub(super) scale: u32,
}

/// Whether blocks may take the job, as far as that is quickly told.
#[inline]
pub(crate) fn may_admit(job: &Job<'_>) -> bool {
    let facts = job.facts();
    job.is_among(UNWEIGHTED.without(REBOUNDS) | WEIGHTS | LINKS | CLOSED_TARGETS)
        && !facts.has_endless_rides
        && facts.reach.0.max(facts.reach.1) <= MAX_REACH
        && job.max_head_start < HEAD_START_LIMIT
}

impl<'a> Plan<'a> {
    /// The plan, if blocks can do the job with every cost multiplied by `scale`. Head starts are
    /// not scaled.
    pub(crate) fn new(job: &Job<'a>, scale: u32) -> Option<Plan<'a>> {
        let max_move_cost = u64::from(job.facts().max_move_cost) * u64::from(scale);
        if !may_admit(job) || max_move_cost >= MOVE_COST_LIMIT {
            return None;
        }
        let mut plan = Plan {
            kernel: Kernel::Wazir,
            area: Area::new(&job.window, 1),
            leaps: SmallVec::new(),
            prices_of_king: [0; 8],
            price_rules: SmallVec::new(),
            scale,
        };
        for mv in job.moves {
            for times in 1..=mv.kind.max_hops()?.min(MAX_REACH + 1) as i32 {
                let rules = job.rules;
                plan.add_leap(Hop { rules, mv, times })?;
            }
        }
        if plan.kernel.reach() > 1 {
            plan.area = Area::new(&job.window, plan.kernel.reach());
            plan.group_leaps();
        }
        plan.suits_area().then_some(plan)
    }

    /// `None` if the leap or a leg is too long, or the leap is one too many.
    #[inline(always)]
    fn add_leap(&mut self, hop: Hop<'a>) -> Option<()> {
        let (dx, dy) = hop.offset();
        let length = |(dx, dy): Offset| dx.unsigned_abs().max(dy.unsigned_abs());
        let mut legs_fit = true;
        hop.each_leg(|leg| legs_fit &= length(leg) <= MARGIN as u32);
        if length((dx, dy)) > MAX_REACH || !legs_fit || self.leaps.len() == MAX_LEAPS {
            return None;
        }

        let rule = PriceRule::new(hop);
        let shared = self
            .price_rules
            .iter()
            .position(|other| rule.agrees_with(other));
        let prices = 1 + shared.unwrap_or(self.price_rules.len()) as u8;
        if shared.is_none() {
            self.price_rules.push(rule);
        }
        self.leaps.push(Leap {
            offset: (dx as i8, dy as i8),
            prices,
            shares_with_next: false,
        });

        let in_king = KING.iter().position(|&offset| offset == (dx, dy));
        let needed = match in_king.filter(|&index| self.prices_of_king[index] == 0) {
            Some(index) => {
                self.prices_of_king[index] = prices;
                if index < 4 {
                    Kernel::Wazir
                } else {
                    Kernel::King
                }
            }
            None if length((dx, dy)) <= 2 => Kernel::Reach2,
            None => Kernel::Reach3,
        };
        if needed as u8 > self.kernel as u8 {
            self.kernel = needed;
        }
        Some(())
    }

    /// Puts the leaps that share their prices side by side.
    fn group_leaps(&mut self) {
        for index in 1..self.leaps.len() {
            let prices = self.leaps[index].prices;
            if let Some(last) = self.leaps[..index]
                .iter()
                .rposition(|leap| leap.prices == prices)
            {
                self.leaps[last].shares_with_next = true;
                self.leaps[last + 1..=index].rotate_right(1);
            }
        }
    }

    fn suits_area(&self) -> bool {
        let window = self.area.window();
        let has_room_for_ghosts = |span: Span| !span.joined || span.len > self.kernel.reach();
        let is_thin = window.width().min(window.height()) < MIN_SIDE;
        let max_area = if is_thin {
            MAX_THIN_AREA
        } else {
            limits::AREA.max
        };
        // The last block may reach beyond the window.
        let fits_i32 = |span: Span| span.first + span.len < i32::MAX - 2 * SIDE;
        window.area() <= max_area
            && fits_i32(window.x)
            && fits_i32(window.y)
            && has_room_for_ghosts(window.x)
            && has_room_for_ghosts(window.y)
    }

    /// Prepares the prices for cells of at most `top`.
    pub(super) fn fit_prices(&mut self, top: u32) {
        for rule in &mut self.price_rules {
            rule.fit(self.scale, top);
        }
    }
}
