//! Every row of the notation, and every refusal.

use leapers::{Move, Moves};
use proptest::prelude::*;

use crate::assert_refused;
use crate::worlds::seeded;

fn read(text: &str) -> Moves {
    Moves::from_betza(text).unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn atoms_and_ranges() {
    let atoms = [
        ("W", 1, 0),
        ("F", 1, 1),
        ("D", 2, 0),
        ("N", 2, 1),
        ("A", 2, 2),
        ("H", 3, 0),
        ("C", 3, 1),
        ("Z", 3, 2),
        ("G", 3, 3),
    ];
    for (atom, a, b) in atoms {
        assert_eq!(
            [read(atom), read(&format!("{atom}1"))],
            [Moves::leaper(a, b), Moves::leaper(a, b)]
        );
        assert_eq!(
            [read(&atom.repeat(2)), read(&format!("{atom}0"))],
            [Moves::rider(a, b), Moves::rider(a, b)]
        );
    }
    for (a, b) in [
        ("K", "WF"),
        ("R", "W0"),
        ("B", "F0"),
        ("Q", "W0F0"),
        ("R2", "W2"),
        ("KK", "Q"),
        ("Q3", "K3"),
        ("\u{FEFF} \tN\r\n", "N"),
    ] {
        assert_eq!(read(a), read(b), "{a}");
    }
    assert_eq!(
        read("fW12"),
        Moves::from_iter([Move::leap(0, 1).ride_up_to(12)])
    );
    assert_eq!(read("R4294967295"), read("R"));
}

#[test]
fn directions() {
    let rows: [(&str, &[(i32, i32)]); 36] = [
        ("fW", &[(0, 1)]),
        ("fsW", &[(0, 1), (-1, 0), (1, 0)]),
        ("blD", &[(0, -2), (-2, 0)]),
        ("vrW", &[(0, 1), (0, -1), (1, 0)]),
        ("fF", &[(-1, 1), (1, 1)]),
        ("lF", &[(-1, 1), (-1, -1)]),
        ("flF", &[(-1, 1)]),
        ("rbA", &[(2, -2)]),
        ("ffllF", &[(-1, 1), (1, 1), (-1, -1)]),
        ("fN", &[(-1, 2), (1, 2)]),
        ("bN", &[(-1, -2), (1, -2)]),
        ("lN", &[(-2, 1), (-2, -1)]),
        ("rN", &[(2, 1), (2, -1)]),
        ("vN", &[(1, 2), (-1, 2), (1, -2), (-1, -2)]),
        ("sN", &[(2, 1), (-2, 1), (2, -1), (-2, -1)]),
        ("fsN", &[(2, 1), (-2, 1)]),
        ("bsN", &[(2, -1), (-2, -1)]),
        ("lvN", &[(-1, 2), (-1, -2)]),
        ("rvN", &[(1, 2), (1, -2)]),
        ("fhN", &[(1, 2), (-1, 2), (2, 1), (-2, 1)]),
        ("bhN", &[(1, -2), (-1, -2), (2, -1), (-2, -1)]),
        ("lhN", &[(-1, 2), (-1, -2), (-2, 1), (-2, -1)]),
        ("rhN", &[(1, 2), (1, -2), (2, 1), (2, -1)]),
        ("lfN", &[(-1, 2)]),
        ("rfN", &[(1, 2)]),
        ("lbN", &[(-1, -2)]),
        ("rbN", &[(1, -2)]),
        ("flN", &[(-2, 1)]),
        ("frZ", &[(3, 2)]),
        ("blN", &[(-2, -1)]),
        ("brN", &[(2, -1)]),
        ("lffN", &[(-1, 2), (1, 2)]),
        ("frrN", &[(2, 1), (2, -1)]),
        ("lfflbllbN", &[(-1, 2), (-2, 1), (-2, -1), (-1, -2)]),
        ("hrN", &[(1, 2), (2, -1), (-1, -2), (-2, 1)]),
        ("hlN", &[(-1, 2), (2, 1), (1, -2), (-2, -1)]),
    ];
    for (text, offsets) in rows {
        assert_eq!(
            read(text),
            Moves::from_offsets(offsets.iter().copied()),
            "{text}"
        );
    }
    for (a, b) in [
        ("fbN", "vN"),
        ("lrN", "sN"),
        ("ffrrN", "fNrN"),
        ("frrN", "frNrN"),
        ("fssN", "fsNsN"),
        ("hrrN", "hrNrN"),
        ("fllF", "flFlF"),
        ("fffrN", "fNfrN"),
        ("lfF", "flF"),
        ("flbrN", "flNbrN"),
        ("nfN", "fnN"),
    ] {
        assert_eq!(read(a), read(b), "{a}");
    }
}

#[test]
fn lame_moves_go_straight_and_then_diagonally() {
    let one = |step: Move| Moves::from_iter([step]);
    assert_eq!(read("nrfZ"), one(Move::leap(2, 3).via(0, 1).via(1, 2)));
    assert_eq!(read("nblC"), one(Move::leap(-3, -1).via(-1, 0).via(-2, 0)));
    assert_eq!(read("nfH"), one(Move::leap(0, 3).via(0, 1).via(0, 2)));
    assert_eq!(
        read("nbrG2"),
        one(Move::leap(3, -3).via(1, -1).via(2, -2).ride_up_to(2))
    );
    assert_eq!(read("nrfNN"), one(Move::leap(1, 2).via(0, 1).ride()));
    assert_eq!(read("nK"), read("K"));
}

#[test]
fn only_quiet_moves_count() {
    for (a, b) in [
        ("fmWfcF", "fW"),
        ("mRcpR", "R"),
        ("mcN", "N"),
        ("fmWfceF", "fW"),
    ] {
        assert_eq!(read(a), read(b), "{a}");
    }
    assert_eq!(
        [read("cN"), read("cpR")],
        [Moves::default(), Moves::default()]
    );
}

#[test]
fn parse_reads_the_notation() {
    for text in ["N", " fmWfcF\n", "nZ2", "L", ""] {
        assert_eq!(text.parse(), Moves::from_betza(text));
    }
}

#[test]
fn refusals_give_the_place_and_the_reason() {
    let refusals = [
        ("NL", 2, "write C (3, 1) or Z"),
        ("J", 1, "swap"),
        ("WfK", 2, "directions"),
        ("mvQ", 2, "directions"),
        ("sfN", 1, "\"sf\""),
        ("sffN", 1, "\"sf\""),
        ("vlZ", 1, "\"vl\""),
        ("mvsC", 2, "\"vs\""),
        ("pN", 1, "needs a ride without a limit"),
        ("mcgQ2", 3, "needs a ride without a limit"),
        ("pgR", 2, "different hoppers"),
        ("fmWifmnD", 4, "first move"),
        ("fzN", 2, "'z'"),
        ("fhW", 2, "'h'"),
        ("fmsN", 1, "splits directions"),
        ("mlnfN", 2, "splits directions"),
        ("hN", 1, "'h'"),
        ("  Nf", 5, "need a capital"),
        ("N W", 2, "' '"),
        ("NN2", 3, "'2'"),
        ("U", 1, "'U'"),
        ("Né", 2, "'é'"),
        ("R4294967296", 2, "4294967296"),
        ("", 1, "found nothing"),
    ];
    for (text, column, words) in refusals {
        assert_refused(Moves::from_betza(text), (1, column), words);
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_string_is_the_union_of_its_groups(
        a in "[fblrvshmcnp]{0,4}[WFDNAZKRQL][0-9]{0,2}",
        b in "[fblrvshmcn]{1,4}[WFNCG]",
    ) {
        let apart = Moves::from_betza(&a).and_then(|a| Ok(a | Moves::from_betza(&b)?));
        prop_assert_eq!(Moves::from_betza(&format!("{a}{b}")).ok(), apart.ok());
    }
}
