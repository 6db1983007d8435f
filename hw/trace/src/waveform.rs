//! Turns rows of samples into value changes, beside a clock. A cycle lasts two units of time.

use std::io::Cursor;

use fst_writer::{
    FstBodyWriter, FstFileType, FstHeaderWriter, FstInfo, FstScopeType, FstSignalId, FstSignalType,
    FstVarDirection, FstVarType, Result,
};

/// Changes are compressed whenever this many bytes of them are waiting.
const BLOCK_BYTES: usize = 8 << 20;

struct Wire {
    id: FstSignalId,
    width: usize,
    /// Empty before the first row.
    value: Vec<u8>,
}

pub struct Waveform {
    body: FstBodyWriter<Cursor<Vec<u8>>>,
    clock: FstSignalId,
    wires: Vec<Wire>,
    cycle: u64,
    flushed_bytes: usize,
    digits: Vec<u8>,
}

impl Waveform {
    pub fn new<'a>(
        scope: &str,
        wires: impl Iterator<Item = (&'a str, u32)>,
        first_cycle: u64,
    ) -> Result<Self> {
        let mut header = FstHeaderWriter::write_to_mem(&FstInfo {
            start_time: 0,
            timescale_exponent: -9,
            version: "codekem".into(),
            date: String::new(),
            file_type: FstFileType::Verilog,
        })?;
        header.scope(scope, scope, FstScopeType::Module)?;
        let mut declare = |name: &str, width: u32| {
            let bits = FstSignalType::bit_vec(width);
            header.var(
                name,
                bits,
                FstVarType::Wire,
                FstVarDirection::Implicit,
                None,
            )
        };
        let clock = declare("clk", 1)?;
        let wires = wires
            .map(|(name, width)| {
                Ok(Wire {
                    id: declare(name, width)?,
                    width: width as usize,
                    value: Vec::new(),
                })
            })
            .collect::<Result<_>>()?;
        header.up_scope()?;
        Ok(Self {
            body: header.finish()?,
            clock,
            wires,
            cycle: first_cycle,
            flushed_bytes: 0,
            digits: Vec::new(),
        })
    }

    /// Takes one cycle's row from the front of `rows`, and returns the rest. A row has each wire's value in
    /// turn, little-endian, in as few bytes as hold it.
    pub fn record<'a>(&mut self, mut rows: &'a [u8]) -> Result<&'a [u8]> {
        if self.body.size() > BLOCK_BYTES {
            self.flushed_bytes += self.body.size();
            self.body.flush()?;
        }
        self.body.time_change(2 * self.cycle)?;
        self.body.signal_change(self.clock, b"1")?;
        for wire in &mut self.wires {
            let value;
            (value, rows) = rows.split_at(wire.width.div_ceil(8));
            if value == wire.value {
                continue;
            }
            value.clone_into(&mut wire.value);
            let digit = |bit: usize| b'0' + ((value[bit / 8] >> (bit % 8)) & 1);
            self.digits.clear();
            self.digits.extend((0..wire.width).rev().map(digit));
            self.body.signal_change(wire.id, &self.digits)?;
        }
        self.body.time_change(2 * self.cycle + 1)?;
        self.body.signal_change(self.clock, b"0")?;
        self.cycle += 1;
        Ok(rows)
    }

    pub fn recorded_bytes(&self) -> usize {
        self.flushed_bytes + self.body.size()
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        Ok(self.body.finish()?.into_inner())
    }
}
