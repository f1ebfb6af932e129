//! Breadth-first search of a board that fits one machine word: a chess programmer's bitboards, for any piece.
//!
//! Square `(x, y)` is bit `y × width + x`. A leap takes the squares that can make it and rotates them into place:
//!
//! ```text
//!   frontier      & who can leap (+1, +1)     rotated by width + 1
//!   . . . 1         1 1 1 .                     . . . .
//!   . 1 . .         1 1 1 .                     . . . .
//!   . . . .         . . . .                     . . 1 .
//! ```
//!
//! Legs are part of that mask. On a wrapped board a leap has up to four such parts, one for each way across the seams.
//! Rides hop one square at a time, all together.

use alloc::vec::Vec;
use core::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use smallvec::SmallVec;

use super::Job;
use crate::board::{Bitboard, PACKED_AREA};
use crate::map::{Grid, Layout};
use crate::moves::Offset;
use crate::rules::{self, Direction, Landing, Origin, Over, Stage};
use crate::{Move, MoveKind, Result, limits};

#[inline]
pub(crate) fn admits(job: &Job<'_>) -> bool {
    job.board.area() <= PACKED_AREA
        && job.window.is_whole()
        && !job.is_weighted()
        && (!job.window.wraps() || job.moves.iter().all(|mv| rules::may_wrap(mv.kind)))
}

#[inline]
pub(crate) fn search(job: &Job<'_>) -> Result<Grid> {
    let cells = match (job.window.wraps(), job.board.area() <= 64) {
        (false, true) => cells::<u64, 1>(job),
        (false, false) => cells::<u128, 1>(job),
        (true, _) => cells::<u128, 4>(job),
    };
    Ok(Grid::new(job.window, Layout::packed(&job.window), cells?))
}

trait Word:
    Copy
    + Eq
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const BITS: u32;
    const NONE: Self;
    fn new(bits: u128) -> Self;
    fn rotate(self, by: u32) -> Self;
    fn times(self, other: Self) -> Self;
    fn bytes(self) -> [u8; 16];

    /// The lowest so many bits, of which there is at least one.
    #[inline(always)]
    fn lowest(count: u32) -> Self {
        !Self::NONE >> (Self::BITS - count)
    }
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            const BITS: u32 = <$word>::BITS;
            const NONE: $word = 0;

            #[inline(always)]
            fn new(bits: u128) -> $word {
                bits as $word
            }

            #[inline(always)]
            fn rotate(self, by: u32) -> $word {
                self.rotate_left(by)
            }

            #[inline(always)]
            fn times(self, other: $word) -> $word {
                self.wrapping_mul(other)
            }

            #[inline(always)]
            fn bytes(self) -> [u8; 16] {
                u128::from(self).to_le_bytes()
            }
        }
    )*};
}

words!(u64, u128);

/// For each width, the first square of every row.
static FIRST_COLUMN: [u128; PACKED_AREA as usize + 1] = {
    let mut table = [0; PACKED_AREA as usize + 1];
    let mut index = 128;
    while index < 129 * 128 {
        let (width, bit) = (index / 128, index % 128);
        table[width] |= ((bit % width == 0) as u128) << bit;
        index += 1;
    }
    table
};

/// One hop: the squares that can make it, and how far they rotate, for each of `PARTS` ways across the seams.
#[derive(Clone, Copy)]
struct Hop<W, const PARTS: usize>([(W, u32); PARTS]);

impl<W: Word, const PARTS: usize> Hop<W, PARTS> {
    /// The offset is shorter than the board's sides.
    #[inline(always)]
    fn new(job: &Job<'_>, all: W, (dx, dy): Offset) -> Self {
        let (width, height) = (job.window.x.len, job.window.y.len);
        let first_column = W::new(FIRST_COLUMN[width as usize]);
        let mut parts = [(W::NONE, 0); PARTS];
        for (part, out) in parts.iter_mut().enumerate() {
            let (across_x, across_y) = (part & 1 != 0, part & 2 != 0);
            if (across_x && (dx == 0 || !job.window.x.joined)) || (across_y && (dy == 0 || !job.window.y.joined)) {
                continue;
            }
            let dx = if across_x { dx - dx.signum() * width } else { dx };
            let dy = if across_y { dy - dy.signum() * height } else { dy };
            let columns = (W::lowest((width - dx.abs()) as u32) << (-dx).max(0) as u32).times(first_column);
            let rows = (all >> (dy.abs() * width) as u32) << ((-dy).max(0) * width) as u32;
            *out = (columns & rows, (dy * width + dx) as u32);
        }
        Hop(parts)
    }

    /// One hop of a move, legs included.
    #[inline(always)]
    fn of(job: &Job<'_>, all: W, passable: W, mv: &Move, direction: Direction) -> Self {
        let mut hop = Self::new(job, all, direction.offset(mv));
        for &leg in mv.legs() {
            let (x, y) = direction.leg(mv, leg);
            let able = Self::new(job, all, (-x, -y)).apply(passable);
            hop.0.iter_mut().for_each(|part| part.0 = part.0 & able);
        }
        hop
    }

    #[inline(always)]
    fn apply(&self, squares: W) -> W {
        self.0.iter().fold(W::NONE, |landed, &(able, by)| landed | (squares & able).rotate(by))
    }
}

/// The steps of every square, in row-major order.
#[inline(never)]
fn cells<W: Word, const PARTS: usize>(job: &Job<'_>) -> Result<Vec<u8>> {
    let (rules, area) = (job.rules(), job.board.area() as u32);
    let all = W::lowest(area);
    let except = |squares: Option<&Bitboard>| all & !squares.map_or(W::NONE, |squares| W::new(squares.packed()));
    let (passable, [traps, unlandable]) = (except(job.board.impassable()), rules.dead_ends());
    let expandable = except(traps) & except(unlandable);

    // Each ride comes with its most hops and the squares that its rays have got to.
    let (mut leaps, mut rides) = (SmallVec::<[_; 12]>::new(), SmallVec::<[_; 8]>::new());
    let mut staged = SmallVec::<[_; 8]>::new();
    for mv in job.moves {
        let hop = Hop::<W, PARTS>::of(job, all, passable, mv, job.direction);
        match mv.kind {
            MoveKind::Leap => leaps.push(hop),
            MoveKind::RideUpTo(hops) => rides.push((hop, hops, W::NONE)),
            MoveKind::Ride => rides.push((hop, u32::MAX, W::NONE)),
            MoveKind::RideUntilBlocked | MoveKind::RideOverHurdle | MoveKind::LandBehindHurdle => {
                staged.push(Staged::new(job, hop, mv, [all, passable, except(job.board.unlandable())]));
            }
        }
    }

    let bit = |seed: &crate::Seed| W::new(1) << (seed.at.y * job.window.x.len + seed.at.x) as u32;
    let mut frontier = job.seeds.iter().fold(W::NONE, |all, seed| all | bit(seed));
    let labelled = except(rules.walls()) | frontier;
    let (mut unseen, mut steps) = (labelled & !frontier, 0);
    // A bit-sliced counter in Gray code: each layer flips one bit of every square that is still unseen.
    let mut slices = [W::NONE; 8];
    while frontier != W::NONE && unseen != W::NONE && steps < job.limit {
        let mut landed = leaps.iter().fold(W::NONE, |landed, hop| landed | hop.apply(frontier));
        if job.facts().has_rides {
            // The bitboard form of `Rules::may_stop`.
            let relays = passable & !(labelled & !unseen & expandable);
            landed = landed | ride(&mut rides, frontier, relays);
            landed = staged.iter().fold(landed, |landed, ride| landed | ride.ends(frontier, passable, relays));
        }
        steps += 1;
        let slice = &mut slices[steps.trailing_zeros() as usize % 8];
        *slice = *slice ^ unseen;
        (frontier, unseen) = (landed & unseen & expandable, unseen & !landed);
    }

    let (mut cells, unreached) = ([[0; 8]; 16], !labelled | unseen);
    if steps < 16 {
        decode::<W, 4>(&slices, unreached, &mut cells);
    } else {
        decode::<W, 7>(&slices, unreached, &mut cells);
    }
    limits::copied(&cells.as_flattened()[..W::BITS as usize])
}

/// All the landings of rides from the frontier that go on only from squares of `through`.
#[inline(always)]
fn ride<W: Word, const PARTS: usize>(rides: &mut [(Hop<W, PARTS>, u32, W)], frontier: W, through: W) -> W {
    rides.iter_mut().for_each(|ride| ride.2 = frontier);
    let (mut landed, mut going, mut hops) = (W::NONE, frontier, 0);
    while going != W::NONE {
        (going, hops) = (W::NONE, hops + 1);
        for (hop, most, rays) in rides.iter_mut() {
            let next = hop.apply(*rays);
            *rays = if hops < *most { next & through } else { W::NONE };
            (landed, going) = (landed | next, going | *rays);
        }
    }
    landed
}

/// A ride until blocked, or a hopper.
struct Staged<W, const PARTS: usize> {
    hop: Hop<W, PARTS>,
    stages: &'static [Stage],
    /// Where a ride until blocked comes to rest.
    rests: W,
}

impl<W: Word, const PARTS: usize> Staged<W, PARTS> {
    #[inline(never)]
    fn new(job: &Job<'_>, hop: Hop<W, PARTS>, mv: &Move, [all, passable, landable]: [W; 3]) -> Self {
        let goes_on = || Hop::<W, PARTS>::of(job, all, passable, mv, Direction::Backward).apply(passable | landable);
        let rests = if mv.kind == MoveKind::RideUntilBlocked { !(passable & goes_on()) } else { W::NONE };
        Staged { hop, stages: rules::stages(mv.kind, job.direction), rests }
    }

    #[inline(always)]
    fn ends(&self, frontier: W, passable: W, relays: W) -> W {
        self.stages.iter().fold(frontier, |from, stage| {
            let (mut rays, mut landed) = (if stage.from == Origin::Rests { from & self.rests } else { from }, W::NONE);
            let over = match stage.over {
                Over::Nothing => W::NONE,
                Over::Passable => passable,
                Over::Relays => relays,
            };
            while rays != W::NONE {
                let next = self.hop.apply(rays);
                (rays, landed) = (next & over & !landed, landed | next);
            }
            match stage.to {
                Landing::Ends => landed,
                Landing::Rests => landed & self.rests,
                Landing::Hurdles => landed & !passable,
            }
        })
    }
}

/// For each byte, its bits as the lowest bits of eight bytes.
static SPREAD: [u64; 256] = {
    let (mut table, mut index) = ([0; 256], 0);
    while index < 256 * 8 {
        table[index / 8] |= ((index as u64 / 8) >> (index % 8) & 1) << (index % 8 * 8);
        index += 1;
    }
    table
};

/// Undoes the Gray code of the first `USED` slices, and turns them into a byte a square, eight at a time.
#[inline(always)]
fn decode<W: Word, const USED: usize>(slices: &[W; 8], unreached: W, cells: &mut [[u8; 8]; 16]) {
    let (mut binary, mut bytes, unreached) = (W::NONE, [[0; 16]; USED], unreached.bytes());
    for bit in (0..USED).rev() {
        binary = binary ^ slices[bit];
        bytes[bit] = binary.bytes();
    }
    for group in 0..W::BITS as usize / 8 {
        let steps = bytes.iter().rev().fold(0, |steps, slice| 2 * steps + SPREAD[usize::from(slice[group])]);
        cells[group] = (steps | (0xFF * SPREAD[usize::from(unreached[group])])).to_le_bytes();
    }
}
