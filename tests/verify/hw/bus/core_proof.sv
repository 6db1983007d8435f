// A core keeps the port's rules, from any state at power-up and whatever its memories hold. And while it is
// busy, a cycle with a start or a write does exactly what the same cycle does without.
module core_proof (
    input logic                   clk_i,
    input logic                   rst_i,
    input logic                   write_i,
    input logic                   start_i,
    input logic [`GIVEN_BITS-1:0] given_i
);
  logic [`STATE_BITS-1:0] state_q, next, calm_next;
  logic [`EFFECT_BITS-1:0] effect, calm_effect;
  logic request, done, failed, busy, calm_request, calm_done, calm_failed;
  logic [4:0] phase, calm_phase;

  always_ff @(posedge clk_i) state_q <= next;

  core_step u_core (
      .rst_i, .write_i, .start_i, .given_i, .state_i(state_q), .next_o(next), .effect_o(effect),
      .request_o(request), .done_o(done), .failed_o(failed), .phase_o(phase)
  );

  core_step u_calm (
      .rst_i, .write_i(1'b0), .start_i(1'b0), .given_i, .state_i(state_q), .next_o(calm_next),
      .effect_o(calm_effect), .request_o(calm_request), .done_o(calm_done), .failed_o(calm_failed),
      .phase_o(calm_phase)
  );

  port_rules u_rules (
      .clk_i, .rst_i, .start_i, .request_i(request), .done_i(done), .failed_i(failed), .phase_i(phase),
      .busy_o(busy)
  );

  always_comb begin
    if (busy) begin
      rule_busy_keeps_registers : assert (next == calm_next);
      rule_busy_keeps_memories : assert (effect == calm_effect);
      rule_busy_keeps_status :
      assert ({request, done, failed, phase} == {calm_request, calm_done, calm_failed, calm_phase});
    end
  end
endmodule
