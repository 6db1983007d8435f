//! Reads lines of "SET OPERATION CALLS", and answers each with the milliseconds that hqc-kem took.

use hqc_kem::{Hqc128, Hqc192, Hqc256};
use std::{hint::black_box, io, time::Instant};

macro_rules! time {
    ($set:ident, $operation:expr, $calls:expr) => {{
        let mut rng = rand::rng();
        let (public, secret) = $set::generate_key(&mut rng);
        let (cipher_text, shared) = public.encapsulate(&mut rng);
        assert!(secret.decapsulate(&cipher_text) == shared);
        let start = Instant::now();
        for _ in 0..$calls {
            match $operation {
                "keygen" => _ = black_box($set::generate_key(&mut rng)),
                "encapsulate" => _ = black_box(public.encapsulate(&mut rng)),
                _ => _ = black_box(secret.decapsulate(&cipher_text)),
            }
        }
        start.elapsed()
    }};
}

fn main() {
    for line in io::stdin().lines().map(Result::unwrap) {
        let [set, operation, calls] = line.split(' ').collect::<Vec<_>>()[..] else {
            panic!("unknown request {line}")
        };
        let calls: u32 = calls.parse().unwrap();
        let elapsed = match set {
            "hqc-128" => time!(Hqc128, operation, calls),
            "hqc-192" => time!(Hqc192, operation, calls),
            "hqc-256" => time!(Hqc256, operation, calls),
            other => panic!("unknown set {other}"),
        };
        println!("{}", elapsed.as_secs_f64() * 1e3);
    }
}
