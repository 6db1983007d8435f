// Multiplies a polynomial by a field element within a cycle: one multiplier for each coefficient.
module goppa_scaler #(
    parameter int M = 11,
    parameter int T = 27
) (
    input  logic              enable_i,      // without it the product means nothing, and is not simulated
    input  logic [M-1:0]      factor_i,
    input  logic [T:0][M-1:0] polynomial_i,
    output logic [T:0][M-1:0] product_o
);
  `include "gf.svh"

  always_comb begin
    product_o = 'x;
    if (enable_i) begin
      for (int i = 0; i <= T; i++) product_o[i] = gf_multiply(factor_i, polynomial_i[i]);
    end
  end
endmodule
