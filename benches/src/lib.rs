//! The workspace's README, so that its example runs as a doctest.
#![doc = include_str!("../../README.md")]
