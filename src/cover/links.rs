//! Dancing links: Knuth's Algorithm C (TAOCP 7.2.2.1).
//!
//! Each entry is a link in two rings: up and down through the options of its item, and sideways
//! through the items of its option. A link that is taken out of its item's ring remembers its
//! neighbours, so undoing the steps in reverse puts everything back.

use super::tree::{NodeKind, Tree};
use super::uncovered::Uncovered;
use super::{Colour, Matrix, OptionId};
use crate::base::budget::{Budget, Stop};

/// Past this many items, a forced move is taken without looking on for a dead end.
const THOROUGH_ITEMS: usize = 256;

#[derive(Clone, Copy)]
struct Link {
    up: u32,
    down: u32,
    right: u32,
    item: u32,
}

/// What the inner loops never read, apart so that more links fit in the cache.
#[derive(Clone, Copy)]
struct LinkDetails {
    left: u32,
    option: OptionId,
    colour: Option<Colour>,
}

pub(super) struct Links {
    /// Link `k` is the head of item `k`. The entries follow.
    links: Vec<Link>,
    details: Vec<LinkDetails>,
    /// How many options each item has.
    lens: Vec<u32>,
    /// How many of the selected options colour each item.
    colourings: Vec<u32>,
    uncovered: Uncovered,
    open_items: Vec<usize>,
}

impl Links {
    pub fn new(matrix: &Matrix, budget: &mut Budget) -> Result<Self, Stop> {
        let items = matrix.item_count();
        let head = |item| Link { up: item, down: item, right: item, item };
        let mut links: Vec<_> = (0..items as u32).map(head).collect();
        let mut details =
            vec![LinkDetails { left: 0, option: OptionId::new(0), colour: None }; items];
        let mut lens = vec![0; items];
        links.reserve_exact(matrix.entry_count());
        details.reserve_exact(matrix.entry_count());
        for option in matrix.options() {
            let entries = matrix.entries(option);
            budget.watch(entries.len())?;
            let (first, len) = (links.len() as u32, entries.len() as u32);
            for (place, entry) in (0..).zip(entries) {
                let item = entry.item.index();
                let up = std::mem::replace(&mut links[item].up, first + place);
                links[up as usize].down = first + place;
                let (left, right) = (first + (place + len - 1) % len, first + (place + 1) % len);
                links.push(Link { up, down: item as u32, right, item: item as u32 });
                details.push(LinkDetails { left, option, colour: entry.colour });
                lens[item] += 1;
            }
        }
        let uncovered = Uncovered::new(matrix.primary_count());
        Ok(Self {
            links,
            details,
            lens,
            colourings: vec![0; items],
            uncovered,
            open_items: Vec::new(),
        })
    }

    /// Hides the options of `item` whose links `conflict`.
    #[inline(always)]
    fn hide_options(&mut self, item: usize, conflicts: impl Fn(&[LinkDetails], usize) -> bool) {
        let (links, lens) = (&mut self.links[..], &mut self.lens[..]);
        let mut own = links[item].down as usize;
        while own != item {
            let Link { down: next, right, .. } = links[own];
            let mut at = if conflicts(&self.details, own) { right as usize } else { own };
            while at != own {
                let Link { up, down, right, item } = links[at];
                links[up as usize].down = down;
                links[down as usize].up = up;
                lens[item as usize] -= 1;
                at = right as usize;
            }
            own = next as usize;
        }
    }

    #[inline(always)]
    fn unhide_options(&mut self, item: usize, conflicts: impl Fn(&[LinkDetails], usize) -> bool) {
        let (links, lens) = (&mut self.links[..], &mut self.lens[..]);
        let mut own = links[item].up as usize;
        while own != item {
            let Link { up: next, right, .. } = links[own];
            // The links of one option are in different rings, so their order does not matter.
            let mut at = if conflicts(&self.details, own) { right as usize } else { own };
            while at != own {
                let Link { up, down, right, item } = links[at];
                links[up as usize].down = at as u32;
                links[down as usize].up = at as u32;
                lens[item as usize] += 1;
                at = right as usize;
            }
            own = next as usize;
        }
    }

    #[inline(always)]
    fn cover(&mut self, item: usize) {
        if self.uncovered.is_primary(item) {
            self.uncovered.remove(item);
        }
        self.hide_options(item, |_, _| true);
    }

    #[inline(always)]
    fn uncover(&mut self, item: usize) {
        self.unhide_options(item, |_, _| true);
        if self.uncovered.is_primary(item) {
            self.uncovered.restore(item);
        }
    }

    fn purify(&mut self, item: usize, colour: Colour) {
        self.colourings[item] += 1;
        if self.colourings[item] == 1 {
            self.hide_options(item, |details, link| details[link].colour != Some(colour));
        }
    }

    fn unpurify(&mut self, item: usize, colour: Colour) {
        if self.colourings[item] == 1 {
            self.unhide_options(item, |details, link| details[link].colour != Some(colour));
        }
        self.colourings[item] -= 1;
    }
}

impl Tree for Links {
    /// The link of the option in the open item's ring.
    type Choice = u32;

    #[inline]
    fn open(&mut self, choices: &mut Vec<u32>) -> NodeKind {
        let (mut best, mut fewest) = (0, u32::MAX);
        for (rank, item) in self.uncovered.iter().enumerate() {
            if self.lens[item] < fewest {
                (best, fewest) = (item, self.lens[item]);
            }
            if fewest <= u32::from(rank >= THOROUGH_ITEMS) {
                break;
            }
        }
        match fewest {
            0 => return NodeKind::DeadEnd,
            u32::MAX => return NodeKind::Solution,
            _ => {}
        }
        let mut link = best as u32;
        for _ in 0..fewest {
            link = self.links[link as usize].down;
            choices.push(link);
        }
        self.cover(best);
        self.open_items.push(best);
        NodeKind::Branch
    }

    #[inline]
    fn close(&mut self) {
        if let Some(item) = self.open_items.pop() {
            self.uncover(item);
        }
    }

    #[inline]
    fn select(&mut self, choice: u32) -> OptionId {
        let mut at = self.links[choice as usize].right;
        while at != choice {
            let Link { right, item, .. } = self.links[at as usize];
            match self.details[at as usize].colour {
                None => self.cover(item as usize),
                Some(colour) => self.purify(item as usize, colour),
            }
            at = right;
        }
        self.details[choice as usize].option
    }

    #[inline]
    fn deselect(&mut self, choice: u32) {
        let mut at = self.details[choice as usize].left;
        while at != choice {
            let LinkDetails { left, colour, .. } = self.details[at as usize];
            let item = self.links[at as usize].item as usize;
            match colour {
                None => self.uncover(item),
                Some(colour) => self.unpurify(item, colour),
            }
            at = left;
        }
    }
}
