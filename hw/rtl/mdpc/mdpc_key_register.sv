// One row or column of a circulant matrix, in flip-flops. Rotating it by one place gives the next.
//
// A key comes in along the path on which it rotates, so that a flip-flop needs no multiplexer. The paper does
// so through one entry, a bit a cycle. Here there are 32, Words places apart: bit l of word k is coefficient
// (l + 1) Words - 1 - k of the key.
module mdpc_key_register #(
    parameter int R = 4801
) (
    input  logic         clk_i,
    input  logic         load_i,
    input  logic [ 31:0] load_data_i,
    input  logic         rotate_i,
    output logic [R-1:0] key_o
);
  localparam int Words = mdpc_pkg::words_of(R);

  function automatic logic [R-1:0] next_key();
    logic [R-1:0] key = {key_o[R-2:0], key_o[R-1]};
    for (int lane = 0; lane * Words < R; lane++) begin
      if (load_i) key[lane*Words] = load_data_i[lane];
    end
    return key;
  endfunction

  always_ff @(posedge clk_i) begin
    if (load_i || rotate_i) key_o <= next_key();
  end
endmodule
