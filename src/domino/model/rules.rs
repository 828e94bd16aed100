//! How one domino topples another.

/// One of the eight ways in which a domino can fall. They go clockwise, 45° apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Direction {
    Right,
    DownRight,
    Down,
    DownLeft,
    Left,
    UpLeft,
    Up,
    UpRight,
}

/// A standing domino. It can fall one way, or the opposite way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Domino(Direction);

/// What a domino that is `falling` does to the neighbour `towards` which it leans.
#[derive(Clone, Copy, Debug)]
pub struct Push {
    pub falling: Direction,
    pub towards: Direction,
}

/// [`Push::allows`] as a table: by the way of falling, the side that is pushed, and the domino there.
static TOPPLES: [[[Option<Direction>; 4]; 8]; 8] = {
    let mut table = [[[None; 4]; 8]; 8];
    let mut index = 0;
    while index < 8 * 8 * 8 {
        let falling = index / 64;
        let towards = index / 8 % 8;
        let way = index % 8;
        let push = Push {
            falling: Direction::ALL[falling],
            towards: Direction::ALL[towards],
        };
        if push.allows(Direction::ALL[way]) {
            table[falling][towards][way % 4] = Some(Direction::ALL[way]);
        }
        index += 1;
    }
    table
};

impl Direction {
    pub const ALL: [Self; 8] = [
        Self::Right,
        Self::DownRight,
        Self::Down,
        Self::DownLeft,
        Self::Left,
        Self::UpLeft,
        Self::Up,
        Self::UpRight,
    ];

    /// This direction, turned clockwise by so many times 45°.
    pub const fn turned(self, eighths: i8) -> Self {
        Self::ALL[(self as i8 + eighths).rem_euclid(8) as usize]
    }

    pub const fn opposite(self) -> Self {
        self.turned(4)
    }

    /// How many rows down and columns to the right the neighbour in this direction is.
    pub const fn step(self) -> (i32, i32) {
        [
            (0, 1),
            (1, 1),
            (1, 0),
            (1, -1),
            (0, -1),
            (-1, -1),
            (-1, 0),
            (-1, 1),
        ][self as usize]
    }

    pub const fn is_diagonal(self) -> bool {
        self as u8 % 2 == 1
    }

    /// The letter of a domino that is pushed this way at the start. They are the keys around S on a keyboard.
    pub const fn letter(self) -> u8 {
        b"DCXZAQWE"[self as usize]
    }

    /// A falling domino pushes the cell ahead. On a diagonal it also pushes the two beside that.
    pub const fn strikes(self, towards: Self) -> bool {
        self.angle_to(towards) <= if self.is_diagonal() { 45 } else { 0 }
    }

    /// The pushes of a domino that falls this way, the one ahead first.
    #[inline]
    pub fn pushes(self) -> impl Iterator<Item = Push> {
        let turns: &[i8] = if self.is_diagonal() {
            &[0, -1, 1]
        } else {
            &[0]
        };
        turns.iter().map(move |&eighths| Push {
            falling: self,
            towards: self.turned(eighths),
        })
    }

    /// The smaller angle between the two, in degrees.
    pub const fn angle_to(self, other: Self) -> u8 {
        let eighths = (self as u8).abs_diff(other as u8);
        45 * if eighths > 4 { 8 - eighths } else { eighths }
    }
}

impl Domino {
    pub const ALL: [Self; 4] = [
        Self(Direction::Right),
        Self(Direction::DownRight),
        Self(Direction::Down),
        Self(Direction::DownLeft),
    ];

    pub const fn that_falls(way: Direction) -> Self {
        Self::ALL[way as usize % 4]
    }

    pub const fn ways(self) -> [Direction; 2] {
        [self.0, self.0.opposite()]
    }

    /// Whether this domino can topple a neighbour on that side, or be toppled by it.
    pub fn touches(self, side: Direction, neighbour: Self) -> bool {
        let topples = |pusher: Self, side: Direction, pushed: Self| {
            let mut pushes = pusher.ways().into_iter().flat_map(Direction::pushes);
            pushes.any(|push| push.towards == side && push.topples(pushed).is_some())
        };
        topples(self, side, neighbour) || topples(neighbour, side.opposite(), self)
    }

    /// The character that shows this domino from above.
    pub const fn symbol(self) -> u8 {
        br"|/-\"[self.0 as usize]
    }
}

impl Push {
    /// The way in which `domino` falls, if it can follow this push.
    #[inline]
    pub const fn topples(self, domino: Domino) -> Option<Direction> {
        TOPPLES[self.falling as usize][self.towards as usize][domino.0 as usize % 4]
    }

    /// The domino ahead may fall the same way or 45° off it. One to the side may fall the same way,
    /// or straight away from the pusher.
    pub const fn allows(self, way: Direction) -> bool {
        let Self { falling, towards } = self;
        falling.strikes(towards) && way.angle_to(falling) <= 45 && way.angle_to(towards) <= 45
    }
}
