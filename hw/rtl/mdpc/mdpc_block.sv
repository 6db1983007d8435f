// What a high-speed decoder holds of one of the code's two blocks: the current column of H, that half of the
// ciphertext, and the bits of it that have been flipped.
module mdpc_block #(
    parameter int R = 4801,
    localparam int IndexBits = $clog2(R)
) (
    input  logic                 clk_i,
    input  logic                 load_key_i,
    input  logic                 load_word_i,
    input  logic [         31:0] load_data_i,
    input  logic                 rotate_i,
    output logic [        R-1:0] column_o,
    input  logic [IndexBits-6:0] word_i,       // these two choose a bit of the ciphertext
    input  logic [          4:0] bit_i,
    input  logic                 clear_i,      // forgets the flips in its word
    input  logic                 flip_i,
    output logic                 received_o,
    output logic                 flipped_o,
    output logic [         31:0] corrected_o   // its word, with the flips made
);
  logic [31:0] received, flipped;

  mdpc_key_register #(.R(R)) u_key (
      .clk_i,
      .load_i(load_key_i),
      .load_data_i,
      .rotate_i,
      .key_o (column_o)
  );

  mdpc_lut_ram #(.R(R)) u_received (
      .clk_i,
      .address_i   (word_i),
      .write_i     (load_word_i),
      .write_data_i(load_data_i),
      .read_data_o (received)
  );

  mdpc_lut_ram #(.R(R)) u_flipped (
      .clk_i,
      .address_i   (word_i),
      .write_i     (clear_i || flip_i),
      .write_data_i(clear_i ? '0 : flipped ^ (32'd1 << bit_i)),
      .read_data_o (flipped)
  );

  assign received_o  = received[bit_i];
  assign flipped_o   = flipped[bit_i];
  assign corrected_o = received ^ flipped;
endmodule
