// The order of work in the three operations. Each state starts one block and waits until it is done.
//
//   Key generation  Expand Goppa Evaluate Sort Support Left Check Right Finish
//   Encapsulation   Draw FixedWeight Encode Confirm Session
//   Decapsulation   Expand Evaluate Sort Support, unless the key is kept; Decode Confirm Session
//
// Goppa, Support, Check and FixedWeight can fail, and then their operation begins again. Decapsulation never
// looks at failed_i, so its path is the same for every key and ciphertext.
module classic_control
  import classic_pkg::*;
(
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        start_i,
    input  logic [ 1:0] operation_i,
    input  logic        key_written_i,  // the host writes to the secret key
    input  logic        done_i,         // from the current state's block
    input  logic        failed_i,       // with done_i
    output state_e      state_o,
    output logic        entered_o,      // the first cycle in a state
    output operation_e  operation_o,
    output logic [15:0] attempts_o,
    output logic        done_o,
    output logic        failed_o        // there is no such operation
);
  state_e state_d;
  logic kept_q;  // the support, the weights and s belong to the secret key in memory
  logic is_keygen, restart;
  assign is_keygen = operation_o == OpKeygen;
  assign restart = done_i && failed_i && operation_o != OpDecapsulate;

  always_comb begin
    state_d = state_o;
    if (state_o == StIdle) begin
      if (start_i && operation_i == OpKeygen) state_d = StExpand;
      if (start_i && operation_i == OpEncapsulate) state_d = StDraw;
      if (start_i && operation_i == OpDecapsulate) state_d = kept_q && !key_written_i ? StDecode : StExpand;
    end else if (state_o == StDraw) begin
      if (start_i) state_d = StFixedWeight;
    end else if (restart) begin
      state_d = is_keygen ? StExpand : StDraw;
    end else if (done_i) begin
      unique case (state_o)
        StExpand:           state_d = is_keygen ? StGoppa : StEvaluate;
        StGoppa:            state_d = StEvaluate;
        StEvaluate:         state_d = StSort;
        StSort:             state_d = StSupport;
        StSupport:          state_d = is_keygen ? StLeft : StDecode;
        StLeft:             state_d = StCheck;
        StCheck:            state_d = StRight;
        StRight:            state_d = StFinish;
        StFixedWeight:      state_d = StEncode;
        StEncode, StDecode: state_d = StConfirm;
        StConfirm:          state_d = StSession;
        default:            state_d = StIdle;
      endcase
    end
  end

  always_ff @(posedge clk_i) begin
    state_o   <= state_d;
    entered_o <= state_d != state_o;

    if (state_o == StIdle && start_i) begin
      operation_o <= operation_e'(operation_i);
      attempts_o <= 1;
      done_o <= state_d == StIdle;
      failed_o <= state_d == StIdle;
    end else if (state_o != StIdle) begin
      if (restart) attempts_o <= attempts_o + 1'b1;
      done_o <= state_d == StIdle;
    end

    if (key_written_i || state_o == StExpand) kept_q <= 1'b0;
    else if (state_o == StSupport && done_i) kept_q <= 1'b1;

    if (rst_i) begin
      state_o <= StIdle;
      {entered_o, done_o, failed_o, kept_q} <= '0;
    end
  end
endmodule
