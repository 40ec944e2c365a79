//! Times whole commands beside their peers.

fn main() {}
