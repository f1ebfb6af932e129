//! Real maps, from a folder of Moving AI files.

use std::path::{Path, PathBuf};

use leapers::Board;

use super::field::Field;

pub struct RealMap {
    pub name: String,
    pub path: PathBuf,
    pub field: Field,
}

/// The .map files of a folder, in the order of their names. They stay in memory until the program ends.
pub fn load(folder: Option<&Path>) -> &'static [RealMap] {
    let Some(folder) = folder else { return &[] };
    let entries = folder
        .read_dir()
        .unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "map"));
    assert!(!paths.is_empty(), "{} holds no .map file", folder.display());
    paths.sort();
    paths.into_iter().map(read).collect::<Vec<_>>().leak()
}

fn read(path: PathBuf) -> RealMap {
    let board = Board::from_moving_ai(&std::fs::read_to_string(&path).unwrap());
    let board = board.unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    RealMap {
        name: format!("map {}", path.file_stem().unwrap().display()),
        field: Field::new(board),
        path,
    }
}
