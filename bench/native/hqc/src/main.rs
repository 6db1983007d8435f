//! Reads lines of "CRATE SET OPERATION CALLS", and answers each with the milliseconds that the crate took.

use hqc_kem::{Hqc128, Hqc192, Hqc256};
use lib_q_hqc::{Hqc1Params, Hqc3Params, Hqc5Params, HqcParams, hqc_kem::HqcKem};
use std::{hint::black_box, io, time::Duration, time::Instant};

fn repeat<T>(calls: u32, mut call: impl FnMut() -> T) -> Duration {
    let start = Instant::now();
    (0..calls).for_each(|_| _ = black_box(call()));
    start.elapsed()
}

macro_rules! hqc_kem {
    ($set:ident, $operation:expr, $calls:expr) => {{
        let mut rng = rand::rng();
        let (public, secret) = $set::generate_key(&mut rng);
        let (cipher_text, shared) = public.encapsulate(&mut rng);
        assert!(secret.decapsulate(&cipher_text) == shared);
        match $operation {
            "keygen" => repeat($calls, || $set::generate_key(&mut rng)),
            "encapsulate" => repeat($calls, || public.encapsulate(&mut rng)),
            _ => repeat($calls, || secret.decapsulate(&cipher_text)),
        }
    }};
}

fn lib_q<Set: HqcParams>(operation: &str, calls: u32) -> Duration {
    let mut rng = rand::rng();
    let kem = HqcKem::<Set>::new().unwrap();
    let (public, secret) = kem.keygen(&mut rng).unwrap();
    let (cipher_text, shared) = kem.encapsulate(&public, &mut rng).unwrap();
    let received = kem.decapsulate(&secret, &cipher_text).unwrap();
    assert_eq!(received.as_bytes(), shared.as_bytes());
    match operation {
        "keygen" => repeat(calls, || kem.keygen(&mut rng).unwrap()),
        "encapsulate" => repeat(calls, || kem.encapsulate(&public, &mut rng).unwrap()),
        _ => repeat(calls, || kem.decapsulate(&secret, &cipher_text).unwrap()),
    }
}

fn main() {
    for line in io::stdin().lines().map(Result::unwrap) {
        let [name, set, operation, calls] = line.split(' ').collect::<Vec<_>>()[..] else {
            panic!("unknown request {line}")
        };
        let calls: u32 = calls.parse().unwrap();
        let elapsed = match (name, set) {
            ("hqc-kem", "hqc-128") => hqc_kem!(Hqc128, operation, calls),
            ("hqc-kem", "hqc-192") => hqc_kem!(Hqc192, operation, calls),
            ("hqc-kem", "hqc-256") => hqc_kem!(Hqc256, operation, calls),
            ("lib-q-hqc", "hqc-128") => lib_q::<Hqc1Params>(operation, calls),
            ("lib-q-hqc", "hqc-192") => lib_q::<Hqc3Params>(operation, calls),
            ("lib-q-hqc", "hqc-256") => lib_q::<Hqc5Params>(operation, calls),
            _ => panic!("unknown request {line}"),
        };
        println!("{}", elapsed.as_secs_f64() * 1e3);
    }
}
