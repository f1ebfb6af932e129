use core::fmt::{self, Alignment, Write};

use super::DistanceMap;

/// How many characters a cell takes.
pub(super) fn cell_width(steps: Option<u32>) -> usize {
    steps.map_or(2, |steps| steps.checked_ilog10().unwrap_or(0) as usize + 1)
}

impl DistanceMap {
    /// What stands for a map that is too large to print.
    pub(super) fn summarise(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a {} × {} map with {} squares reached", self.width(), self.height(), self.iter().count())
    }
}

impl fmt::Display for DistanceMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.board.is_huge() {
            return self.summarise(f);
        }
        let (width, align, fill, always_apart) = match f.width() {
            Some(width) => (width, f.align().unwrap_or(Alignment::Right), f.fill(), false),
            None => (self.values().map(cell_width).max().unwrap_or(0), Alignment::Right, ' ', true),
        };
        for (y, row) in self.rows().enumerate() {
            if y > 0 {
                f.write_char('\n')?;
            }
            let mut padded = true;
            for (x, steps) in row.enumerate() {
                let padding = width.saturating_sub(cell_width(steps));
                let before = match align {
                    Alignment::Left => 0,
                    Alignment::Center => padding / 2,
                    Alignment::Right => padding,
                };
                if x > 0 && (always_apart || (!padded && before == 0)) {
                    f.write_char(' ')?;
                }
                (0..before).try_for_each(|_| f.write_char(fill))?;
                write!(f, "{}", steps.map_or(-1, i64::from))?;
                (before..padding).try_for_each(|_| f.write_char(fill))?;
                padded = before < padding;
            }
        }
        Ok(())
    }
}
