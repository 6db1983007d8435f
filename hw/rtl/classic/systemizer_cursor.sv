// Walks through the words of one round of the systemizer. A step goes once round the rows from top_i to
// bottom_i, from first_row_i on. The first step is in the pivot block; the others are in the blocks after it,
// or, with skip_left_i, in the blocks from Right on. A block is named by the address of its row 0.
module systemizer_cursor #(
    parameter int Rows = 768,
    parameter int Right = 18432,
    parameter int AddressBits = 17,
    localparam int RowBits = $clog2(Rows)
) (
    input  logic                   clk_i,
    input  logic                   load_i,
    input  logic                   advance_i,
    input  logic [    RowBits-1:0] top_i,
    input  logic [    RowBits-1:0] bottom_i,
    input  logic [    RowBits-1:0] first_row_i,
    input  logic [AddressBits-1:0] pivot_block_i,
    input  logic [AddressBits-1:0] last_block_i,
    input  logic                   skip_left_i,
    output logic [    RowBits-1:0] row_o,
    output logic [AddressBits-1:0] address_o,
    output logic                   begins_step_o,
    output logic                   in_pivot_step_o,
    output logic                   ends_round_o
);
  logic [AddressBits-1:0] block_q;
  logic [RowBits-1:0] next_row;
  logic ends_step;

  assign next_row = row_o == bottom_i ? top_i : row_o + 1'b1;
  assign ends_step = next_row == first_row_i;
  assign ends_round_o = ends_step && block_q == last_block_i;
  assign address_o = block_q + AddressBits'(row_o);

  always_ff @(posedge clk_i) begin
    if (load_i) begin
      row_o <= first_row_i;
      block_q <= pivot_block_i;
      begins_step_o <= 1'b1;
      in_pivot_step_o <= 1'b1;
    end else if (advance_i) begin
      row_o <= next_row;
      begins_step_o <= ends_step;
      if (ends_step) begin
        block_q <= in_pivot_step_o && skip_left_i ? AddressBits'(Right) : block_q + AddressBits'(Rows);
        in_pivot_step_o <= 1'b0;
      end
    end
  end
endmodule
