// Tells whether a long vector was zero two cycles ago: one for each slice's own OR, and one to gather those.
module mdpc_zero_test
  import mdpc_pkg::*;
#(
    parameter int N = 4801
) (
    input  logic         clk_i,
    input  logic [N-1:0] vector_i,
    output logic         zero_o
);
  logic [slices_of(N)-1:0] any_q;

  for (genvar s = 0; s < slices_of(N); s++) begin : gen_slice
    always_ff @(posedge clk_i) any_q[s] <= |vector_i[s*SliceBits+:bits_in_slice(N, s)];
  end

  always_ff @(posedge clk_i) zero_o <= any_q == '0;
endmodule
