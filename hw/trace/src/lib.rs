//! Writes a simulation's samples as an FST waveform.
//!
//! An instance writes one file. The host passes bytes both ways through one buffer, so that the exports take
//! only numbers and need no JavaScript glue.

mod waveform;

use std::cell::RefCell;

use wasm_bindgen::prelude::wasm_bindgen;
use waveform::Waveform;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static WAVEFORM: RefCell<Option<Waveform>> = const { RefCell::new(None) };
}

/// Gives the buffer a length, and returns its address.
#[wasm_bindgen]
pub fn buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|bytes| {
        bytes.resize(length, 0);
        bytes.as_mut_ptr()
    })
}

/// The buffer holds a line with the scope's name, then a line with each wire's name and width.
#[wasm_bindgen]
pub fn begin(first_cycle: u32) {
    let text = String::from_utf8(BUFFER.take()).expect("the declarations are text");
    let mut lines = text.lines();
    let scope = lines.next().expect("the first line is the scope");
    let wires = lines.map(|line| {
        let (name, width) = line.split_once(' ').expect("a wire has a name and a width");
        (name, width.parse().expect("a width is a number"))
    });
    let waveform = Waveform::new(scope, wires, first_cycle.into());
    WAVEFORM.set(Some(waveform.expect("writing to memory succeeds")));
}

/// The buffer holds a row for each of the next cycles. Returns the size of all changes so far, uncompressed.
#[wasm_bindgen]
pub fn record(rows: usize) -> usize {
    WAVEFORM.with_borrow_mut(|waveform| {
        let waveform = waveform.as_mut().expect("begin comes first");
        BUFFER.with_borrow(|bytes| {
            let mut rest = bytes.as_slice();
            for _ in 0..rows {
                rest = waveform.record(rest).expect("writing to memory succeeds");
            }
        });
        waveform.recorded_bytes()
    })
}

/// Leaves the file in the buffer, and returns its length.
#[wasm_bindgen]
pub fn finish() -> usize {
    let waveform = WAVEFORM.take().expect("begin comes first");
    BUFFER.set(waveform.finish().expect("writing to memory succeeds"));
    BUFFER.with_borrow(Vec::len)
}
