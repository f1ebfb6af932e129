//! The convex hull of a piece's leaps and the origin. Its boundary is the farthest that the piece
//! can travel in each direction, on average over its moves.

use alloc::vec::Vec;

use crate::moves::Offset;
use crate::sort::sort;

/// A vector whose coordinates are small enough that [`cross`] cannot overflow.
pub(crate) type Vector = (i64, i64);

/// The cross product, which is positive if `b` is anticlockwise from `a`.
#[inline]
pub(crate) fn cross(a: Vector, b: Vector) -> i64 {
    a.0 * b.1 - a.1 * b.0
}

/// The *faces* of the hull: its sides whose line misses the origin, each as its two ends in
/// anticlockwise order.
///
/// The cones from the origin through the faces cover every square that the leaps can reach, unless
/// the leaps all lie on one line through the origin. No leap may be longer than 2³⁰ along an axis.
pub(crate) fn faces(leaps: impl Iterator<Item = Offset>) -> Vec<(Vector, Vector)> {
    let mut points = sorted(leaps.chain([(0, 0)]));
    let mut faces = Vec::new();
    // Andrew's monotone chain: the lower half of the hull, then the upper.
    for _ in 0..2 {
        let mut chain: Vec<Vector> = Vec::with_capacity(points.len());
        for &point in &points {
            while let [.., a, b] = chain[..]
                && cross((b.0 - a.0, b.1 - a.1), (point.0 - a.0, point.1 - a.1)) <= 0
            {
                chain.pop();
            }
            chain.push(point);
        }
        faces.extend(
            chain
                .windows(2)
                .map(|ends| (ends[0], ends[1]))
                .filter(|&(a, b)| cross(a, b) > 0),
        );
        points.reverse();
    }
    faces
}

/// A lower bound on the moves to `target`: those needed if a fraction of a move could be made.
pub(crate) fn least_steps(faces: &[(Vector, Vector)], target: Vector) -> i64 {
    faces
        .iter()
        .map(|&(a, b)| (cross(target, b) + cross(a, target)) / cross(a, b))
        .max()
        .unwrap_or(0)
}

/// The leaps in ascending order.
pub(super) fn sorted(leaps: impl Iterator<Item = Offset>) -> Vec<Vector> {
    let mut leaps: Vec<Vector> = leaps.map(|(dx, dy)| (dx.into(), dy.into())).collect();
    sort(&mut leaps);
    leaps
}
