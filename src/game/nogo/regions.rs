//! What is left of a game once all that cannot matter is taken away.
//!
//! A point that neither side can play is a liberty for good, so a group next to one is *immortal*. Any other
//! group matters only by its liberties. Points that touch, or that are liberties of one mortal group, form a
//! *region*, and play in one region changes nothing in another. A region that only one side can play in is just a
//! number of spare moves, and a single point that both can play is a move for whoever comes first.

use arrayvec::ArrayVec;

use super::concepts::mouths;
use super::position::flood;
use super::{NoGo, Points};
use crate::game::hashing::random;
use crate::game::{Game, Gist, Likeness, Mirrors, Outcome, mixed};

/// Later, mirror images seldom meet, and positions that differ only in what is settled often do.
const MOST_MIRRORED_STONES: u32 = 10;
/// What each symmetry takes off a position's promise. It leaves fewer different answers, so a move that makes one is tried early.
const SYMMETRY: i32 = 12;
/// No more groups than points.
const MOST_GROUPS: usize = NoGo::MOST_MOVES;

/// Each pair is for the side to move, and then for the other.
pub(super) struct Regions {
    /// In the regions that are still fought over.
    playable: [Points; 2],
    /// The spare moves of the side to move, less the other's.
    spare: i32,
    /// Where the side to move can make one.
    spare_points: Points,
    /// The single points that both sides can play. Two of them cancel out.
    stars: Points,
    /// It is the same for positions that play alike.
    key: u64,
}

#[inline(always)]
fn hash(points: Points, salt: u64) -> u64 {
    let [even, odd] = points.words();
    random(random(even ^ salt << 56) ^ odd)
}

impl Regions {
    #[inline(always)]
    pub fn of(position: &NoGo) -> Regions {
        let sides = [position.side_to_move(), !position.side_to_move()];
        let playable = [position.playable(sides[0]), position.playable(sides[1])];
        let (live, mut safe) = (playable[0] | playable[1], [Points::default(); 2]);
        let (dead, mut groups) = (position.empty() - live, ArrayVec::<_, MOST_GROUPS>::new());
        for owner in 0..2 {
            let stones = position.stones(sides[owner]);
            let immortal = flood(dead.around() & stones, stones);
            safe[owner] = (dead | immortal).around() & playable[owner];
            // A group in atari has already closed its point to the other side, and helps no stone of its own.
            let mut mortal = stones - immortal - position.in_atari();
            while !mortal.is_empty() {
                let group = flood(mortal.any(), mortal);
                groups.push((owner, group.around() & live));
                mortal = mortal - group;
            }
        }

        let (mut open, mut spare, mut stars) = (live, 0, Points::default());
        let shared = playable[0] & playable[1];
        let grow = |mut region: Points| loop {
            let joined = groups.iter().fold(region | region.around() & live, |all, &(_, liberties)| {
                all | liberties.unless(!liberties.meets(all))
            });
            if std::mem::replace(&mut region, joined) == joined {
                return region;
            }
        };
        // Most of the board is one region that is plainly still fought over.
        let mut rest = live - grow(shared & live.around());
        while !rest.is_empty() {
            let region = grow(rest.any());
            rest = rest - region;
            let owner = usize::from(!region.meets(playable[0]));
            if !region.has_several() && region.meets(shared) {
                stars = stars | region;
            } else if !region.meets(playable[1 - owner])
                && groups.iter().all(|&(of, liberties)| of == owner || !liberties.meets(region))
            {
                // Filled, it is one group, which must keep a liberty.
                let moves = region.len() as i32 - i32::from(!region.meets(safe[owner]));
                spare += if owner == 0 { moves } else { -moves };
            } else {
                continue;
            }
            open = open - region;
        }

        let mut key = random((spare << 1 | stars.len() as i32 & 1) as u64);
        for (salt, points) in (1..).zip([playable[0], playable[1], safe[0], safe[1]]) {
            key = key.wrapping_add(hash(points & open, salt));
        }
        for &(owner, liberties) in groups.iter().filter(|(_, liberties)| liberties.meets(open)) {
            key = key.wrapping_add(hash(liberties, 5 + owner as u64));
        }
        Regions {
            playable: [playable[0] & open, playable[1] & open],
            spare,
            spare_points: playable[0] - open - stars,
            stars,
            key,
        }
    }

    /// Whether the side to move wins, where counting shows that.
    #[inline(always)]
    fn wins(&self) -> Option<bool> {
        let ([own, enemy], star) = (self.playable, self.stars.len() as i32 % 2);
        // The side to move takes the odd star, or else a point, and then has only to outlast the other.
        let first = if star == 1 || own.meets(enemy) { 2 } else { i32::from(!own.is_empty()) };
        if self.spare + first > enemy.len() as i32 + star {
            Some(true)
        } else {
            (-self.spare >= own.len() as i32 + star).then_some(false)
        }
    }

    /// The weights make for small searches on small boards. They have no say in a result.
    #[inline(always)]
    fn promise(&self, position: &NoGo) -> i32 {
        let ([own, enemy], side) = (self.playable, position.side_to_move());
        let lead = |own: Points, enemy: Points| own.len() as i32 - enemy.len() as i32;
        let (shared, closed) = (own & enemy, position.empty() - position.empty().around());
        let own_mouths = mouths(position, side);
        24 * self.spare
            + 20 * lead(own, enemy)
            + 9 * lead(own_mouths, mouths(position, !side))
            + 8 * lead((own - enemy) & closed, (enemy - own) & closed)
            + 8 * (own_mouths & shared).len() as i32
            + 12 * (position.stones(side).around() & shared).len() as i32
            + 14 * (own | enemy).len() as i32
    }

    /// The moves among which is a best one: one spare move is as good as another, and so is one star.
    #[inline(always)]
    pub fn moves(&self, position: &NoGo) -> Points {
        let one_if = |is_needed, points: Points| if is_needed { points.any() } else { Points::default() };
        let moves = self.playable[0]
            | one_if(self.stars.len() % 2 == 1, self.stars)
            | one_if(self.spare > 0, self.spare_points);
        if moves.is_empty() { position.playable(position.side_to_move()) } else { moves }
    }
}

#[inline(always)]
pub(super) fn gist(position: &NoGo) -> Gist {
    let (regions, side) = (Regions::of(position), position.side_to_move());
    if let Some(wins) = regions.wins() {
        return Gist::Decided(Outcome::Win(if wins { side } else { !side }));
    }
    let promise = regions.promise(position);
    if position.placed() > MOST_MIRRORED_STONES {
        return Gist::Open { key: regions.key, promise };
    }
    let Likeness { key, symmetries } = likeness(position);
    Gist::Open { key, promise: promise - SYMMETRY * symmetries as i32 }
}

/// The same for all mirror images.
pub(crate) fn mirrored_key(position: &NoGo) -> u64 {
    likeness(position).key
}

fn likeness(position: &NoGo) -> Likeness {
    let (columns, rows) = (position.size().columns(), position.size().rows());
    let stones = position.all_stones().map(|(point, side)| ((point.column(), point.row()), side));
    let board = Mirrors::All.likeness((columns, rows), stones);
    let key = mixed([board.key, position.side_to_move().index() as u64, columns.into(), rows.into()]);
    Likeness { key, ..board }
}
