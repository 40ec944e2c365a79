//! Cells whose classes decide each other.

use super::links::Links;
use crate::base::limits;
use crate::grid::{Cell, DigitSet};
use crate::logic::finders::Position;
use crate::logic::step::ClassCluster;

pub(super) struct Member {
    pub cell: Cell,
    /// The cell's class under each colour. Each of its candidates is in exactly one of them.
    pub sides: [DigitSet; 2],
    /// The links that lead here from the first member.
    pub path: Vec<usize>,
}

/// Two cells or more, with two colours. Where there are three classes, each has a cluster, whose
/// second colour stands for the other two.
pub(super) struct Cluster(pub Vec<Member>);

/// The clusters that start at a link whose table, over the candidates left, falls into parts.
pub(super) fn all(links: &Links, position: &Position) -> Vec<Cluster> {
    let (marks, mut clusters) = (position.marks(), Vec::<Cluster>::new());
    for (seed, link) in links.all.iter().enumerate().filter(|(_, link)| link.is_pair) {
        let cell = link.cells[0];
        for part in link.parts(link.cells.map(|it| marks[it])) {
            let mut members = clusters.iter().flat_map(|cluster| &cluster.0);
            let is_known = members
                .any(|it| it.cell == cell && it.sides.iter().any(|&it| it & marks[cell] == part));
            if is_known || clusters.len() == limits::CLASS_CLUSTERS {
                continue;
            }
            let first = Member { cell, sides: [part, marks[cell] - part], path: Vec::new() };
            let mut cluster = Cluster(vec![first]);
            cluster.join(0, seed, links, position);
            if cluster.0.len() > 1 {
                cluster.spread(links, position);
                cluster.widen(&links.partitions);
                clusters.push(cluster);
            }
        }
    }
    clusters
}

impl Cluster {
    /// Adds the far end of a link, if the two classes of member `from` split its candidates too.
    fn join(&mut self, from: usize, by: usize, links: &Links, position: &Position) {
        let (member, link) = (&self.0[from], &links.all[by]);
        let cell = link.other(member.cell);
        let marks = position.marks()[cell];
        let sides = member.sides.map(|side| link.across(member.cell, side) & marks);
        if !sides.contains(&DigitSet::EMPTY)
            && sides[1] == marks - sides[0]
            && self.0.len() < limits::CLASS_CLUSTER_CELLS
            && self.0.iter().all(|it| it.cell != cell)
        {
            let path = [&member.path[..], &[by]].concat();
            self.0.push(Member { cell, sides, path });
        }
    }

    fn spread(&mut self, links: &Links, position: &Position) {
        for from in 0.. {
            let Some(member) = self.0.get(from) else { break };
            links.of_cell(member.cell).iter().for_each(|&by| self.join(from, by, links, position));
        }
    }

    /// Puts whole classes in place of the members' candidates, if one partition serves them all.
    fn widen(&mut self, partitions: &[[DigitSet; 2]]) {
        let widened = partitions.iter().chain([&self.0[0].sides]).find_map(|&[one, other]| {
            let of_member = |member: &Member| {
                let fits = |it: &[DigitSet; 2]| (0..2).all(|at| member.sides[at].is_subset(it[at]));
                [[one, other], [other, one]].into_iter().find(fits)
            };
            self.0.iter().map(of_member).collect::<Option<Vec<_>>>()
        });
        for (member, sides) in self.0.iter_mut().zip(widened.unwrap_or_default()) {
            member.sides = sides;
        }
    }

    pub fn stated(&self, links: &Links) -> ClassCluster {
        ClassCluster {
            members: self.0.iter().map(|it| (it.cell, it.sides)).collect(),
            links: links.scopes(self.0.iter().filter_map(|it| it.path.last().copied())),
        }
    }
}
