//! Points, rectangles and paths. As on a screen, y counts downwards.

use std::ops::{Add, Mul, Sub};

use crate::grid::Cell;

/// How far along its tangents the controls lie of the curve that is nearest to a quarter circle.
const QUARTER_CIRCLE: f32 = 0.5523;

/// A place, or a way from one place to another.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The top left corner of `cell`, where a cell is one unit wide.
    pub fn corner_of(cell: Cell) -> Self {
        Self::new(cell.column() as f32, cell.row() as f32)
    }

    pub fn centre_of(cell: Cell) -> Self {
        Self::corner_of(cell) + Self::new(0.5, 0.5)
    }

    pub fn distance_to(self, other: Self) -> f32 {
        (other.x - self.x).hypot(other.y - self.y)
    }

    /// The way to `other`, one unit long.
    pub fn towards(self, other: Self) -> Self {
        (other - self) * self.distance_to(other).recip()
    }

    /// The way that is a quarter turn clockwise from this one.
    pub fn turned(self) -> Self {
        Self::new(-self.y, self.x)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, scale: f32) -> Self {
        Self::new(self.x * scale, self.y * scale)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rectangle {
    /// The top left one.
    pub corner: Point,
    pub width: f32,
    pub height: f32,
}

impl Rectangle {
    pub const fn square(corner: Point, side: f32) -> Self {
        Self { corner, width: side, height: side }
    }

    /// The square that reaches so far to each side of `centre`.
    pub fn around(centre: Point, reach: f32) -> Self {
        Self::square(centre, 0.0).grown(reach)
    }

    /// The point that lies these shares of the way across and down.
    pub fn point(self, across: f32, down: f32) -> Point {
        self.corner + Point::new(across * self.width, down * self.height)
    }

    pub fn centre(self) -> Point {
        self.point(0.5, 0.5)
    }

    pub fn grown(self, by: f32) -> Self {
        let corner = self.corner - Point::new(by, by);
        Self { corner, width: self.width + 2.0 * by, height: self.height + 2.0 * by }
    }

    /// The least rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        let (near, far) = ([self.corner, other.corner], [self, other].map(|it| it.point(1.0, 1.0)));
        let corner = Point::new(near[0].x.min(near[1].x), near[0].y.min(near[1].y));
        let size = Point::new(far[0].x.max(far[1].x), far[0].y.max(far[1].y)) - corner;
        Self { corner, width: size.x, height: size.y }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Segment {
    Move(Point),
    Line(Point),
    /// A cubic Bézier curve: its two controls and its end.
    Curve([Point; 3]),
    Close,
}

impl Segment {
    pub(super) fn points(&mut self) -> &mut [Point] {
        match self {
            Self::Move(point) | Self::Line(point) => std::slice::from_mut(point),
            Self::Curve(points) => points,
            Self::Close => &mut [],
        }
    }
}

/// Any number of lines and loops.
#[derive(Clone)]
pub(crate) struct Path(pub Vec<Segment>);

impl Path {
    pub fn through(points: impl IntoIterator<Item = Point>) -> Self {
        let mut points = points.into_iter();
        let start = points.next().map(Segment::Move);
        Self(start.into_iter().chain(points.map(Segment::Line)).collect())
    }

    pub fn polygon(corners: impl IntoIterator<Item = Point>) -> Self {
        let mut path = Self::through(corners);
        path.0.push(Segment::Close);
        path
    }

    pub fn rectangle(area: Rectangle) -> Self {
        Self::polygon(
            [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(x, y)| area.point(x, y)),
        )
    }

    /// A square on its corner, which reaches so far to each side of `centre`.
    pub fn diamond(centre: Point, reach: f32) -> Self {
        let ways = [(-1.0, 0.0), (0.0, -1.0), (1.0, 0.0), (0.0, 1.0)];
        Self::polygon(ways.map(|(x, y)| centre + Point::new(x, y) * reach))
    }

    pub fn circle(centre: Point, radius: f32) -> Self {
        Self::pill(centre, centre, radius)
    }

    /// What lies within `radius` of the line between two points, which runs right or down.
    pub fn pill(from: Point, to: Point, radius: f32) -> Self {
        let centres = [Point::new(to.x, from.y), to, Point::new(from.x, to.y), from];
        let mut out = Point::new(0.0, -radius);
        let mut segments = vec![Segment::Move(from + out)];
        for centre in centres {
            let next = out.turned();
            let controls = [out + next * QUARTER_CIRCLE, next + out * QUARTER_CIRCLE, next];
            segments.push(Segment::Line(centre + out));
            segments.push(Segment::Curve(controls.map(|way| centre + way)));
            out = next;
        }
        segments.push(Segment::Close);
        Self(segments)
    }

    /// Two strokes that meet at `tip`, and point along `way`.
    pub fn chevron(tip: Point, way: Point, depth: f32, spread: f32) -> Self {
        let (base, across) = (tip - way * depth, way.turned() * spread);
        Self::through([base + across, tip, base - across])
    }
}

impl FromIterator<Self> for Path {
    fn from_iter<I: IntoIterator<Item = Self>>(paths: I) -> Self {
        Self(paths.into_iter().flat_map(|path| path.0).collect())
    }
}
