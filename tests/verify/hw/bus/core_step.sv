// One cycle of a core, as a function of its state. This is only its outline: proofs.ts makes it from a core's
// netlist, by cutting out the registers and memories.
/* verilator lint_off UNUSEDSIGNAL */
/* verilator lint_off UNDRIVEN */
(* blackbox *)
module core_step #(
    localparam int StateBits  = `STATE_BITS,
    localparam int GivenBits  = `GIVEN_BITS,
    localparam int EffectBits = `EFFECT_BITS
) (
    input  logic                  rst_i,
    input  logic                  write_i,
    input  logic                  start_i,
    output logic                  request_o,
    output logic                  done_o,
    output logic                  failed_o,
    output logic [           4:0] phase_o,
    input  logic [ StateBits-1:0] state_i,   // every register
    output logic [ StateBits-1:0] next_o,
    input  logic [ GivenBits-1:0] given_i,   // the other inputs, the words that the memories give, and each X
    output logic [EffectBits-1:0] effect_o   // the other outputs, and all that the memories are told
);
endmodule
