//! Boards with costs, in our form and in the rivals'.

use super::field::{At, Field};

/// A field whose squares may have costs.
pub struct Ground {
    pub field: Field,
    /// In row-major order.
    pub costs: Option<Vec<u16>>,
}

impl Ground {
    pub fn plain(field: Field) -> Ground {
        Ground { field, costs: None }
    }

    pub fn priced(field: Field, cost: impl FnMut(At) -> u16) -> Ground {
        let costs: Vec<u16> = field.squares().map(cost).collect();
        let board = field
            .board
            .clone()
            .with_costs(|at| costs[field.index(at.into())])
            .unwrap();
        Ground {
            field: Field { board, ..field },
            costs: Some(costs),
        }
    }

    pub fn cost(&self, at: At) -> u32 {
        self.costs
            .as_ref()
            .map_or(1, |costs| costs[self.field.index(at)].into())
    }
}
