// What the common port promises. A core is proved to keep these rules, and the wrapper's proof assumes them.
// Nothing is promised before the first reset.
module port_rules #(
    parameter bit Assumed = 0
) (
    input  logic       clk_i,
    input  logic       rst_i,
    input  logic       start_i,
    input  logic       request_i,
    input  logic       done_i,
    input  logic       failed_i,
    input  logic [4:0] phase_i,
    output logic       busy_o
);
  /* verilator lint_off PROCASSINIT */
  logic known_q = 1'b0;  // a reset has been seen
  logic rst_q, start_q, idle_q, request_q, done_q, failed_q;
  logic idle, reset_gives_idle, flags_agree, idle_holds, start_starts, request_holds, ends_with_done;

  always_ff @(posedge clk_i) begin
    known_q <= known_q || rst_i;
    {rst_q, start_q, idle_q} <= {rst_i, start_i, idle};
    {request_q, done_q, failed_q} <= {request_i, done_i, failed_i};
  end

  assign idle = phase_i == '0;
  assign busy_o = known_q && !idle && !request_i;

  assign reset_gives_idle = !rst_q || idle && !done_i;
  assign flags_agree = (idle ? !request_i : !done_i) && (done_i || !failed_i);
  assign idle_holds = rst_q || !idle_q || start_q || idle && done_i == done_q && failed_i == failed_q;
  assign start_starts = rst_q || !idle_q || !start_q || !idle;
  assign request_holds = rst_q || !request_q || start_q || request_i;
  assign ends_with_done = rst_q || idle_q || done_i == idle;

  always_comb begin
    if (known_q && Assumed) begin
      assume (reset_gives_idle && flags_agree && idle_holds);
      assume (start_starts && request_holds && ends_with_done);
    end else if (known_q) begin
      rule_reset_gives_idle : assert (reset_gives_idle);
      rule_flags_agree : assert (flags_agree);
      rule_done_holds : assert (idle_holds);
      rule_start_starts : assert (start_starts);
      rule_request_holds : assert (request_holds);
      rule_ends_with_done : assert (ends_with_done);
    end
  end
endmodule
