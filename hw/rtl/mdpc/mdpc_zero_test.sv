// Tells whether a long vector was zero a cycle ago. It is a tree of ORs, with a register after two layers of
// six-input LUTs.
module mdpc_zero_test #(
    parameter int N = 4801
) (
    input  logic         clk_i,
    input  logic         enable_i,
    input  logic [N-1:0] vector_i,
    output logic         zero_o
);
  localparam int Groups = (N + 35) / 36;

  logic [Groups-1:0] any_q;

  function automatic logic [Groups-1:0] any_in_groups(logic [Groups-1:0][35:0] groups);
    logic [Groups-1:0] any;
    for (int g = 0; g < Groups; g++) any[g] = |groups[g];
    return any;
  endfunction

  always_ff @(posedge clk_i) begin
    if (enable_i) any_q <= any_in_groups((36 * Groups)'(vector_i));
  end

  assign zero_o = any_q == '0;
endmodule
