//! Counts on all threads.
