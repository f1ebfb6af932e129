//! The table of cases.
//!
//! A case is a name, a board, a piece, a question, how its inputs are drawn, and how many. Its row is named
//! "name, piece". A board is 400 × 400 unless it says otherwise. Comments in `src/` cite rows by parts of their names.

use crate::common::contents::Contents::{self, *};
use crate::common::draw::Inputs::{self, *};
use crate::common::draw::Question::{self, *};
use crate::common::layouts::Layout::*;
use crate::common::layouts::{FLOOR_PITCH, Plan};
use crate::common::ours::Mode;
use crate::common::piece::Piece::{self, *};
use crate::common::real::RealMap;
use crate::rivals::Rival;
use crate::runner::{Case, Column, Table};

const OCTILE: Piece = Octile(5, 7);
/// Its prices are very nearly as 1 to √2, and its maps need 32-bit cells.
pub const FINE_OCTILE: Piece = Octile(2378, 3363);
/// The moves and prices that `grid_pathfinding` has built in.
const PRICED_KING: Piece = PricedKing(70, 99);

const EMPTY: Plan = Plan::new(Empty);
const WALLS: Plan = Plan::new(Noise(20));
const FEW_WALLS: Plan = Plan::new(Noise(8));
const PATCHES: Plan = Plan::new(Noise(10)).with(Patches);
const ROOMS: Plan = Plan::new(Rooms);
const DUNGEON: Plan = Plan::new(Dungeon);
const CORRIDOR: Plan = Plan::new(Corridor);
const MAZE: Plan = Plan::new(Maze(4));
const NARROW_MAZE: Plan = Plan::new(Maze(1)).side(512);
const CHESSBOARDS: Plan = WALLS.side(8).copies(256);
const FLOORS: Plan = Plan::new(Floors)
    .size(80, 10 * FLOOR_PITCH - 1)
    .with(Stairs);
const LINKED: Plan = FEW_WALLS.side(1000).with(Links(50));

const BASELINES: &[Column] = &[Column::Textbook, Column::Tuned];
const TUNED_AND_PREPARED: &[Column] = &[Column::Tuned, Column::Leapers(Mode::Prepared)];
const TUNED_AND_ONE_SHOT: &[Column] = &[Column::Tuned, Column::Leapers(Mode::OneShot)];
const CALLERS: &[Column] = &[
    Column::Tuned,
    Column::Leapers(Mode::Prepared),
    Column::Leapers(Mode::OneShot),
];
const RIVALS: &[Column] = &[
    Column::Rival(Rival::Pathfinding),
    Column::Rival(Rival::GridPathfinding),
    Column::Rival(Rival::Bracket),
];

fn case(
    name: &str,
    plan: Plan,
    piece: Piece,
    question: Question,
    inputs: Inputs,
    count: usize,
) -> Case {
    Case {
        name: format!("{name}, {piece}"),
        plan,
        piece,
        question,
        inputs,
        count,
    }
}

fn table(title: &str, mode: Mode, others: &'static [Column], cases: Vec<Case>) -> Table {
    Table {
        title: title.to_owned(),
        mode,
        others,
        has_summary: false,
        cases,
    }
}

fn summarized(table: Table) -> Table {
    Table {
        has_summary: true,
        ..table
    }
}

pub fn tables(maps: &'static [RealMap]) -> Vec<Table> {
    let mut tables = vec![
        table("Whole maps", Mode::OneShot, BASELINES, whole_maps()),
        summarized(table(
            "Lopsided pieces",
            Mode::OneShot,
            &[Column::Textbook],
            lopsided(),
        )),
        table(
            "Maps with costs or edges",
            Mode::Kept,
            BASELINES,
            costs_and_edges(),
        ),
        table(
            "Targets, ranges and goals",
            Mode::Kept,
            &[Column::Tuned],
            targets(),
        ),
        summarized(table(
            "One target among walls",
            Mode::Kept,
            TUNED_AND_ONE_SHOT,
            one_target(),
        )),
        table(
            "Far routes in levels",
            Mode::Kept,
            TUNED_AND_PREPARED,
            levels(),
        ),
        table(
            "Routes after edits on 1500 × 1500",
            Mode::Kept,
            CALLERS,
            edits(),
        ),
        table(
            "Against our own simpler calls",
            Mode::Kept,
            &[Column::Simpler],
            simpler_calls(),
        ),
        table(
            "Fifty two-way links on 1000 × 1000",
            Mode::Kept,
            &[Column::WallsAlone],
            links(),
        ),
        table("Rivals", Mode::Kept, RIVALS, rivals(maps)),
    ];
    let on_each = |piece, question, inputs, count| {
        let on = |map: &'static RealMap| {
            case(
                &map.name,
                Plan::new(Real(&map.field)),
                piece,
                question,
                inputs,
                count,
            )
        };
        maps.iter().map(on).collect()
    };
    for (piece, mode) in [
        (Knight, Mode::OneShot),
        (King, Mode::OneShot),
        (OCTILE, Mode::Kept),
        (FINE_OCTILE, Mode::Kept),
    ] {
        let title = format!("Real maps: whole maps, {piece}");
        tables.push(summarized(table(
            &title,
            mode,
            BASELINES,
            on_each(piece, Map, Roomy, 2),
        )));
    }
    for piece in [FINE_OCTILE, Octile(1, 1), King, Wazir] {
        let title = format!("Real maps: far routes, {piece}");
        tables.push(summarized(table(
            &title,
            Mode::Kept,
            TUNED_AND_PREPARED,
            on_each(piece, Route, Far, 40),
        )));
    }
    tables
}

#[rustfmt::skip]
fn whole_maps() -> Vec<Case> {
    vec![
        case("empty",                           EMPTY,                          Knight,         Map, Roomy,  4),
        case("empty, from a corner",            EMPTY,                          Knight,         Map, Corner, 1),
        case("empty",                           EMPTY,                          KnightElephant, Map, Roomy,  4),
        case("empty",                           EMPTY,                          King,           Map, Roomy,  4),
        case("empty 4000 × 4000",               EMPTY.side(4000),               Knight,         Map, Roomy,  1),
        case("20% walls",                       WALLS,                          Knight,         Map, Roomy,  4),
        case("20% walls",                       WALLS,                          KnightElephant, Map, Roomy,  4),
        case("20% walls",                       WALLS,                          King,           Map, Roomy,  4),
        case("20% walls",                       WALLS,                          Wazir,          Map, Roomy,  4),
        case("20% walls",                       WALLS,                          XiangqiHorse,   Map, Roomy,  4),
        case("20% walls",                       WALLS,                          Queen,          Map, Roomy,  2),
        case("20% walls",                       WALLS,                          Ice,            Map, Roomy,  4),
        case("20% walls",                       WALLS,                          Leaper(4, 4),   Map, Roomy,  16),
        case("20% walls, from 100 sources",     WALLS,                          Knight,         MapFromMany(100), Roomy, 4),
        case("torus",                           WALLS.with(Torus),              Knight,         Map, Roomy,  4),
        case("8 × 8",                           CHESSBOARDS,                    Knight,         Map, Roomy,  1),
        case("8 × 8",                           CHESSBOARDS,                    Queen,          Map, Roomy,  1),
        case("80 × 25",                         WALLS.size(80, 25).copies(128), King,           Map, Roomy,  1),
        case("maze",                            MAZE,                           Wazir,          Map, Roomy,  4),
        case("worst: serpentine corridor",      CORRIDOR,                       Wazir,          Map, Corner, 1),
        case("worst: empty, 3 × 100000",        EMPTY.size(3, 100_000),         King,           Map, Corner, 1),
        case("empty, 100000 × 3",               EMPTY.size(100_000, 3),         King,           Map, Corner, 1),
        case("worst: 20% walls, 3 × 100000",    WALLS.size(3, 100_000),         Knight,         Map, Roomy,  32),
    ]
}

fn lopsided() -> Vec<Case> {
    (1..=40)
        .map(|seed| case("20% walls", WALLS, Lopsided(seed), Map, Roomy, 2))
        .collect()
}

#[rustfmt::skip]
fn costs_and_edges() -> Vec<Case> {
    let slopes = FEW_WALLS.with(Slopes);
    vec![
        case("empty, costs of 1 to 9",                  EMPTY.with(RandomCosts), OCTILE, Map,       Roomy,    2),
        case("patches",                                 PATCHES,                 Wazir,  Map,       Roomy,    2),
        case("patches",                                 PATCHES,                 OCTILE, Map,       Roomy,    2),
        case("patches",                                 PATCHES,                 Knight, Map,       Roomy,    2),
        case("patches",                                 PATCHES,                 Queen,  Map,       Roomy,    1),
        case("patches on 32 × 32, a range of 6",        PATCHES.side(32),        Wazir,  Range(6),  Anywhere, 2000),
        case("a flee map",                              WALLS,                   King,   FleeMap,   Roomy,    2),
        case("`distances_to`, corridor with patches",   CORRIDOR.with(Patches),  OCTILE, MapTo,     Roomy,    2),
        case("heights",                                 FEW_WALLS.with(Heights), Wazir,  Map,       Roomy,    4),
        case("slopes",                                  slopes,                  King,   Map,       Roomy,    2),
        case("slopes on 40 × 36, a range among edges",  slopes.size(40, 36),     King,   Range(12), Anywhere, 500),
        case("ten floors with 60 stairs",               FLOORS,                  King,   Map,       Roomy,    4),
    ]
}

#[rustfmt::skip]
fn targets() -> Vec<Case> {
    let sparse = Plan::new(Noise(3)).side(512);
    let dense = WALLS.side(512);
    let large = WALLS.side(1024);
    let pockets = Plan::new(Pockets).side(2048);
    let corridor = CORRIDOR.side(300);
    let strip = Plan::new(CutStrip).size(100_000, 4);
    let rocky_side = EMPTY.with(ExpensiveColumns);
    vec![
        case("`route` within 8",                        WALLS,                   King,   Route,               Within(8),   1000),
        case("`route` within 30",                       WALLS,                   King,   Route,               Within(30),  1000),
        case("`route` within 150",                      WALLS,                   King,   Route,               Within(150), 500),
        case("`route` far, 3% walls",                   sparse,                  OCTILE, Route,               Far,         60),
        case("`shortest_path` far, 3% walls",           sparse,                  OCTILE, ShortestPath,        Far,         60),
        case("`route` far, dense noise",                dense,                   OCTILE, Route,               Far,         20),
        case("`route` far, maze",                       MAZE,                    OCTILE, Route,               Far,         20),
        case("`route` far, maze",                       MAZE,                    Knight, Route,               Far,         20),
        case("`route` far, corridor",                   corridor,                OCTILE, Route,               Far,         20),
        case("`shortest_path` far, corridor",           corridor,                OCTILE, ShortestPath,        Far,         20),
        case("`route` far, one thin wall",              EMPTY.with(OneThinWall), King,   Route,               Far,         200),
        case("`route` out of a closed room on 2048²",   pockets,                 OCTILE, Route,               CutOff,      200),
        case("`route` within 8, patches",               PATCHES,                 Wazir,  Route,               Within(8),   1000),
        case("`route` within 8, patches",               PATCHES,                 OCTILE, Route,               Within(8),   1000),
        case("`route` within 30, patches",              PATCHES,                 Wazir,  Route,               Within(30),  300),
        case("`route` within 30, patches",              PATCHES,                 OCTILE, Route,               Within(30),  300),
        case("`route` far, patches",                    PATCHES,                 Wazir,  Route,               Far,         20),
        case("`route` far, patches",                    PATCHES,                 OCTILE, Route,               Far,         20),
        case("`route` within 8, walls to dig",          dense.with(Diggable),    OCTILE, Route,               Within(8),   500),
        case("`route` within 8, expensive columns",     rocky_side,              OCTILE, Route,               Within(8),   500),
        case("`min_steps` along a strip that is cut",   strip,                   King,   MinSteps,            CutOff,      20),
        case("`shortest_path` within 5 on 2048²",       WALLS.side(2048),        Rook,   ShortestPath,        Within(5),   500),
        case("a range of 6 moves",                      WALLS,                   OCTILE, Range(6),            Anywhere,    500),
        case("a range of 150 moves, patches",           PATCHES,                 OCTILE, Range(150),          Anywhere,    20),
        case("a range of 6 moves from 20 seeds",        large,                   OCTILE, RangeOfSeeds(20),    Anywhere,    40),
        case("a range of 30 moves in a maze",           NARROW_MAZE,             OCTILE, Range(30),           Anywhere,    500),
        case("the nearest of 500 goals",                large,                   OCTILE, MinStepsAny(500),    Anywhere,    100),
        case("the nearest of 300 goals, corridor",      CORRIDOR,                King,   MinStepsAny(300),    Anywhere,    200),
        case("`route_to_nearest`, 1 in 500, maze",      MAZE,                    King,   RouteToNearest(500), Anywhere,    200),
    ]
}

fn one_target() -> Vec<Case> {
    let questions = [
        ("`route` within 8", Route, Within(8), 1000),
        ("`route` within 30", Route, Within(30), 500),
        ("`route` within 150", Route, Within(150), 200),
        ("`route` far", Route, Far, 100),
        ("`min_steps` within 8", MinSteps, Within(8), 1000),
        ("`min_steps` far", MinSteps, Far, 100),
        ("`shortest_path` within 30", ShortestPath, Within(30), 500),
        ("`shortest_path` far", ShortestPath, Far, 100),
    ];
    let mut cases = Vec::new();
    for (call, question, inputs, count) in questions {
        let pieces: &[Piece] = match question {
            Route => &[Knight, KnightElephant, King, Wazir],
            _ => &[Knight, Wazir],
        };
        for percent in [3, 20] {
            let name = format!("{call}, {percent}% walls");
            let plan = Plan::new(Noise(percent));
            for &piece in pieces {
                cases.push(case(&name, plan, piece, question, inputs, count));
            }
        }
    }
    cases
}

fn levels() -> Vec<Case> {
    let additions: [(&str, Contents); 6] = [
        ("walls alone", Walls),
        ("25 traps, doors and the like", Mixed(5)),
        ("100 traps, doors and the like", Mixed(20)),
        ("swamps", Swamps),
        ("roads", Roads),
        ("five links", Links(5)),
    ];
    let settings = [
        ("dungeon", DUNGEON, OCTILE),
        ("dungeon", DUNGEON, Wazir),
        ("caves", Plan::new(Caves), OCTILE),
        ("caves", Plan::new(Caves), King),
    ];
    let mut cases = Vec::new();
    for (level, plan, piece) in settings {
        for (addition, contents) in additions {
            cases.push(case(
                &format!("{level}, {addition}"),
                plan.with(contents),
                piece,
                Route,
                Far,
                40,
            ));
        }
    }
    cases
}

#[rustfmt::skip]
fn edits() -> Vec<Case> {
    let sparse = Plan::new(Noise(1)).side(1500);
    let dense = WALLS.side(1500);
    vec![
        case("an edit beside each route within 8, 1% walls",   sparse, OCTILE, EditThenRoute, Within(8),  300),
        case("an edit beside each route within 8, 20% walls",  dense,  King,   EditThenRoute, Within(8),  300),
        case("an edit beside each route within 30, 1% walls",  sparse, King,   EditThenRoute, Within(30), 300),
        case("an edit beside each route within 30, 20% walls", dense,  OCTILE, EditThenRoute, Within(30), 300),
    ]
}

#[rustfmt::skip]
fn simpler_calls() -> Vec<Case> {
    let solid = |side| Plan::new(Building(side)).side(512);
    let hollow = |side| Plan::new(HollowBuilding(side)).side(512);
    let large = Plan::new(Noise(10)).side(2048);
    vec![
        case("`route_toward` a wall within 8",           WALLS,      King,   RouteToward,            WallWithin(8),   200),
        case("`route_toward` a wall within 150, rooms",  ROOMS,      OCTILE, RouteToward,            WallWithin(150), 50),
        case("`route_toward` a wall within 30, patches", PATCHES,    Wazir,  RouteToward,            WallWithin(30),  100),
        case("`route_to_any` a building of 3 × 3",       solid(3),   OCTILE, RouteToWalls,           ToTheMiddle,     100),
        case("`route_to_any` a building of 41 × 41",     solid(41),  OCTILE, RouteToWalls,           ToTheMiddle,     100),
        case("`route_toward` a building of 3 × 3",       solid(3),   OCTILE, RouteToward,            ToTheMiddle,     100),
        case("`route_toward` a building of 41 × 41",     solid(41),  OCTILE, RouteToward,            ToTheMiddle,     100),
        case("`route_toward` a hollow building of 11²",  hollow(11), OCTILE, RouteToward,            ToTheMiddle,     50),
        case("`route_toward` a hollow building of 41²",  hollow(41), OCTILE, RouteToward,            ToTheMiddle,     50),
        case("`route_toward` out of a closed room",      hollow(21), OCTILE, RouteToward,            FromTheMiddle,   100),
        case("`route_to_nearest`, 1 in 50",              WALLS,      King,   RouteToNearest(50),     Anywhere,        500),
        case("`route_to_nearest`, 1 in 1000, rooms",     ROOMS,      OCTILE, RouteToNearest(1000),   Anywhere,        200),
        case("`route_to_nearest`, 1 in 30000, patches",  PATCHES,    Wazir,  RouteToNearest(30_000), Anywhere,        40),
        case("a table of 4 × 4 near squares on 2048²",   large,      OCTILE, Question::Table(4),     Within(4),       50),
    ]
}

#[rustfmt::skip]
fn links() -> Vec<Case> {
    vec![
        case("links, `route` within 8",    LINKED, King,   Route,     Within(8),  200),
        case("links, `route` within 30",   LINKED, OCTILE, Route,     Within(30), 200),
        case("links, a range of 6 moves",  LINKED, King,   Range(6),  Anywhere,   200),
        case("links, a range of 30 moves", LINKED, OCTILE, Range(30), Anywhere,   100),
    ]
}

#[rustfmt::skip]
fn rivals(maps: &'static [RealMap]) -> Vec<Case> {
    let mut cases = vec![
        case("20% walls, `route` within 8",  WALLS,   PRICED_KING, Route, Within(8),  500),
        case("20% walls, `route` within 30", WALLS,   PRICED_KING, Route, Within(30), 200),
        case("20% walls, `route` far",       WALLS,   PRICED_KING, Route, Far,        20),
        case("dungeon, `route` far",         DUNGEON, PRICED_KING, Route, Far,        12),
        case("20% walls, `route` within 30", WALLS,   Wazir,       Route, Within(30), 200),
        case("20% walls, `route` far",       WALLS,   Wazir,       Route, Far,        20),
        case("dungeon, `route` far",         DUNGEON, Wazir,       Route, Far,        12),
        case("patches, `route` far",         PATCHES, OCTILE,      Route, Far,        10),
        case("20% walls, a whole map",       WALLS,   King,        Map,   Roomy,      2),
        case("patches, a whole map",         PATCHES, OCTILE,      Map,   Roomy,      2),
    ];
    let on = |map: &'static RealMap| case(&map.name, Plan::new(Real(&map.field)), PRICED_KING, Route, Far, 12);
    cases.extend(maps.iter().map(on));
    cases
}
