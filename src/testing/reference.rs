//! Plain models of the rules, which share no code with the product.

use std::collections::{HashMap, VecDeque};

const LETTERS: &str = "DCXZAQWE";

/// A pusher's letter, the step to its neighbour, that domino, and the letter with which it falls.
type PushEntry = (char, (i32, i32), char, char);

pub struct Toppled {
    /// The rows, with `#` for what fell.
    pub result: Vec<String>,
    /// When each domino fell or locked.
    pub ticks: HashMap<(usize, usize), usize>,
    pub locks: usize,
    pub last_tick: Option<usize>,
}

/// The rules' table for falling right and down-right, turned four ways.
fn push_table() -> Vec<PushEntry> {
    let turned = |cell: char| {
        r"|/-\DCXZAQWE"
            .chars()
            .zip(r"-\|/XZAQWEDC".chars())
            .find(|(from, _)| *from == cell)
            .unwrap()
            .1
    };
    let rows = [
        ('D', (0, 1), "D.CE"),
        ('C', (1, 1), "DXC."),
        ('C', (0, 1), "D.C."),
        ('C', (1, 0), ".XC."),
    ];
    let entries = rows.iter().flat_map(|&(pusher, step, falls)| {
        r"|-/\"
            .chars()
            .zip(falls.chars())
            .map(move |(domino, fall)| (pusher, step, domino, fall))
    });
    let turn = |&(pusher, (down, right), domino, fall): &PushEntry| {
        Some((turned(pusher), (right, -down), turned(domino), turned(fall)))
    };
    entries
        .filter(|entry| entry.3 != '.')
        .flat_map(|entry| std::iter::successors(Some(entry), turn).take(4))
        .collect()
}

pub fn topple_plainly(rows: &[String]) -> Toppled {
    let table = push_table();
    let cells = rows.iter().enumerate().flat_map(|(row, line)| {
        line.chars()
            .enumerate()
            .map(move |(column, cell)| ((row, column), cell))
    });
    let (mut falling, mut standing): (HashMap<_, _>, HashMap<_, _>) = cells
        .filter(|(_, cell)| *cell != ' ')
        .partition(|(_, cell)| LETTERS.contains(*cell));
    let mut toppled = Toppled {
        result: rows.to_vec(),
        ticks: HashMap::new(),
        locks: 0,
        last_tick: None,
    };
    while !falling.is_empty() {
        let tick = toppled.last_tick.map_or(0, |tick| tick + 1);
        toppled.last_tick = Some(tick);
        let mut pushes: HashMap<(usize, usize), Vec<char>> = HashMap::new();
        for ((row, column), letter) in falling.drain() {
            toppled.result[row].replace_range(column..=column, "#");
            toppled.ticks.insert((row, column), tick);
            for &(_, (down, right), domino, fall) in table.iter().filter(|entry| entry.0 == letter)
            {
                let target = (
                    (row as i32 + down) as usize,
                    (column as i32 + right) as usize,
                );
                if standing.get(&target) == Some(&domino) {
                    pushes.entry(target).or_default().push(fall);
                }
            }
        }
        for (place, falls) in pushes {
            standing.remove(&place);
            if falls.iter().all(|&fall| fall == falls[0]) {
                falling.insert(place, falls[0]);
            } else {
                toppled.locks += 1;
                toppled.ticks.insert(place, tick + 1);
            }
        }
    }
    toppled
}

/// For rows that start in the first column, as `@table` would give it.
pub fn table_plainly(rows: &[String]) -> String {
    let width = rows.iter().map(|row| row.trim_end().len()).max().unwrap();
    let ports = |column: usize| {
        (0..rows.len())
            .filter(|&row| rows[row].get(column..=column) == Some("|"))
            .collect::<Vec<_>>()
    };
    let inputs = ports(0);
    let outputs = ports(width - 1);
    let run = |bits: usize| {
        let mut pushed = rows.to_vec();
        if pushed[0].trim_end() == "/".repeat(width) {
            pushed[0].replace_range(..1, "C");
        }
        for (_, &row) in inputs
            .iter()
            .rev()
            .enumerate()
            .filter(|(bit, _)| bits >> bit & 1 == 1)
        {
            pushed[row].replace_range(..1, "D");
        }
        let result = topple_plainly(&pushed).result;
        outputs
            .iter()
            .map(|&row| {
                if result[row].as_bytes()[width - 1] == b'#' {
                    '1'
                } else {
                    '0'
                }
            })
            .collect::<String>()
    };
    (0..1 << inputs.len())
        .map(run)
        .collect::<Vec<_>>()
        .join(",")
}

/// A position is the peg of each disk, the smallest first. `None` if the move is illegal.
pub fn after_move(position: &[usize], (from, to): (usize, usize)) -> Option<Vec<usize>> {
    let top = |peg| {
        position
            .iter()
            .position(|&other| other == peg)
            .unwrap_or(position.len())
    };
    (top(from) < top(to))
        .then(|| [&position[..top(from)], &[to], &position[top(from) + 1..]].concat())
}

/// By a breadth-first search, for every position that can reach the goal.
pub fn distances_to(goal: &[usize], allowed: &[(usize, usize)]) -> HashMap<Vec<usize>, usize> {
    let mut distances = HashMap::from([(goal.to_vec(), 0)]);
    let mut queue = VecDeque::from([goal.to_vec()]);
    while let Some(position) = queue.pop_front() {
        for before in allowed
            .iter()
            .filter_map(|&(from, to)| after_move(&position, (to, from)))
        {
            if !distances.contains_key(&before) {
                distances.insert(before.clone(), distances[&position] + 1);
                queue.push_back(before);
            }
        }
    }
    distances
}
