//! Binary decision diagrams as sets of runs, so that one toppling covers every setting of the inputs.

use biodivine_lib_bdd::{Bdd, BddVariable, BddVariableSet, op_function};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::cell::{Cell, RefCell};
use std::ops::{BitAnd, BitOr, Not};

/// One operation may take at most the budget divided by this.
const LARGEST_OPERATIONS: usize = 32;

/// All the diagrams of one piece of work. Each is kept once, and each operation is done once.
pub struct Diagrams<'a> {
    variables: BddVariableSet,
    /// A function and its negation share an entry: the one of the two that gives 0 when all inputs are 0.
    known: RefCell<IndexSet<Bdd, FxBuildHasher>>,
    conjunctions: RefCell<FxHashMap<(u32, u32), u32>>,
    budget: usize,
    /// How many more nodes may be visited. Cancelling sets it to 0, and from then on every result is meaningless.
    nodes_left: Cell<usize>,
    is_cancelled: &'a dyn Fn() -> bool,
}

/// A Boolean function of the inputs.
#[derive(Clone, Copy, Default)]
pub struct Diagram<'a> {
    /// Twice its index among the known diagrams, plus 1 if it is negated. So 0 is false and 1 is true.
    id: u32,
    /// The two constants need none.
    owner: Option<&'a Diagrams<'a>>,
}

/// Some variables, each with the value that it must have.
pub type Cube = Vec<(usize, bool)>;

impl<'a> Diagrams<'a> {
    pub fn new(variable_count: u16, budget: usize, is_cancelled: &'a dyn Fn() -> bool) -> Self {
        let variables = BddVariableSet::new_anonymous(variable_count);
        Self {
            known: RefCell::new([variables.mk_false()].into_iter().collect()),
            variables,
            conjunctions: RefCell::default(),
            budget,
            nodes_left: Cell::new(budget),
            is_cancelled,
        }
    }

    pub fn variable(&'a self, index: usize) -> Diagram<'a> {
        let id = self.intern(self.variables.mk_var(BddVariable::from_index(index)));
        Diagram {
            id,
            owner: Some(self),
        }
    }

    /// Whether the work was given up, for its size or because it was cancelled.
    pub fn is_abandoned(&self) -> bool {
        self.nodes_left.get() == 0
    }

    /// Values of the variables for which the function is true, with as few of them on as can be.
    pub fn example(&self, diagram: Diagram) -> Option<Vec<bool>> {
        Some(self.bdd(diagram).most_negative_valuation()?.into_vector())
    }

    /// The function as a sum of products, unless its diagram has more than so many paths to true.
    pub fn cubes(&self, diagram: Diagram, most_paths: usize) -> Option<Vec<Cube>> {
        let clauses = Some(self.bdd(diagram))
            .filter(|bdd| bdd.sat_clauses().nth(most_paths).is_none())?
            .to_optimized_dnf();
        let literal = |(variable, value): (BddVariable, bool)| (variable.to_index(), value);
        Some(
            clauses
                .iter()
                .map(|clause| clause.to_values().into_iter().map(literal).collect())
                .collect(),
        )
    }

    fn bdd(&self, Diagram { id, .. }: Diagram) -> Bdd {
        let bdd = &self.known.borrow()[id as usize / 2];
        if id % 2 == 1 { bdd.not() } else { bdd.clone() }
    }

    fn intern(&self, bdd: Bdd) -> u32 {
        2 * self.known.borrow_mut().insert_full(bdd).0 as u32
    }

    fn and(&self, low: u32, high: u32) -> u32 {
        let mut conjunctions = self.conjunctions.borrow_mut();
        *conjunctions.entry((low, high)).or_insert_with(|| {
            let id = self.conjoin(low, high);
            id.unwrap_or_else(|| {
                self.nodes_left.set(0);
                0
            })
        })
    }

    fn conjoin(&self, one: u32, other: u32) -> Option<u32> {
        if self.is_abandoned() || (self.is_cancelled)() {
            return None;
        }
        let known = self.known.borrow();
        let [left, right] = [one, other].map(|id| &known[id as usize / 2]);
        type Operator = fn(Option<bool>, Option<bool>) -> Option<bool>;
        let (left, right, operator, is_negated): (_, _, Operator, _) = match (one % 2, other % 2) {
            (0, 0) => (left, right, op_function::and, false),
            (0, _) => (left, right, op_function::and_not, false),
            (_, 0) => (right, left, op_function::and_not, false),
            _ => (left, right, op_function::or, true),
        };
        // A small result can still take as many steps as the product of the two sizes.
        let most = self.budget / LARGEST_OPERATIONS;
        let mut steps = left.size() + right.size();
        if left.size().saturating_mul(right.size()) > most {
            steps += Bdd::check_binary_op(most, left, right, operator)?.1;
        }
        let result = Bdd::binary_op(left, right, operator);
        self.nodes_left.set(
            self.nodes_left
                .get()
                .saturating_sub(steps.max(result.size())),
        );
        drop(known);
        Some(self.intern(result) + u32::from(is_negated))
    }
}

impl PartialEq for Diagram<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Not for Diagram<'_> {
    type Output = Self;

    fn not(self) -> Self {
        Self {
            id: self.id ^ 1,
            ..self
        }
    }
}

impl BitAnd for Diagram<'_> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        let owner = self.owner.or(other.owner);
        let id = match (self.id.min(other.id), self.id.max(other.id)) {
            (low, high) if low == 0 || low == high ^ 1 => 0,
            (low, high) if low == 1 || low == high => high,
            (low, high) => owner
                .expect("only the constants have no owner")
                .and(low, high),
        };
        Self { id, owner }
    }
}

impl BitOr for Diagram<'_> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        !(!self & !other)
    }
}
