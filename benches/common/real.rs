//! Real levels, from a folder of Moving AI maps.

use std::path::{Path, PathBuf};

use leapers::Board;

/// The .map files of a folder, each with the stem of its name, in the order of their names.
pub fn maps(folder: &Path) -> Vec<(String, Board)> {
    let entries = folder
        .read_dir()
        .unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "map"));
    paths.sort();
    let read = |path: &PathBuf| {
        let board = Board::from_moving_ai(&std::fs::read_to_string(path).unwrap());
        let board = board.unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        (path.file_stem().unwrap().display().to_string(), board)
    };
    paths.iter().map(read).collect()
}
