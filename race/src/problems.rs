//! The problems of a Moving AI .scen file.

use std::path::Path;

pub struct Problem {
    pub from: (i32, i32),
    pub to: (i32, i32),
    /// The published length, where a diagonal is √2.
    pub length: f64,
}

impl Problem {
    /// Stops the race unless this is the published length, which may have only six digits.
    pub fn check(&self, who: &str, length: Option<f64>) {
        let is_right = length.is_some_and(|length| (length - self.length).abs() <= 0.01);
        assert!(is_right, "{who}: {length:?} from {:?} to {:?}, and not {}", self.from, self.to, self.length);
    }
}

pub fn read(path: &Path) -> Vec<Problem> {
    let text = std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let problem = |line: &str| {
        let numbers: Vec<f64> = line.split_whitespace().skip(4).map_while(|word| word.parse().ok()).collect();
        let [x, y, to_x, to_y, length] = numbers[..] else { panic!("{}: {line}", path.display()) };
        Problem { from: (x as i32, y as i32), to: (to_x as i32, to_y as i32), length }
    };
    text.lines().skip(1).filter(|line| !line.trim().is_empty()).map(problem).collect()
}
