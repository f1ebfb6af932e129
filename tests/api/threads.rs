//! Every public type may be sent to another thread, and shared between threads.

use leapers::*;

/// Fails to compile if a type is not both.
const fn is_send_and_sync<T: Send + Sync>() {}

const _: () = {
    is_send_and_sync::<(Board, Terrain, Wrap, Square, Seed, Error)>();
    is_send_and_sync::<(Edge, Route)>();
    is_send_and_sync::<(Move, MoveKind, Moves, Knight, Plane, Searcher)>();
    is_send_and_sync::<(
        DistanceMap,
        DistanceTable,
        Regions,
        Territories,
        ShortestPaths,
    )>();
    is_send_and_sync::<(Iter, NextSteps, Row, Rows, Values, Diagram)>();
    #[cfg(feature = "svg")]
    is_send_and_sync::<Svg>();
};
