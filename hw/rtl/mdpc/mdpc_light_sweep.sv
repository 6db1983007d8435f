// Takes the lightweight cores through the R rows or columns of a matrix, with one sweep of the RAM for each.
//
// A sweep rewrites a whole vector through a single port. A word takes two cycles to come out of the RAM and its
// register, and then goes into the cell that is being read, two further on. So the vector creeps round a ring
// of cells, and base_o follows its first word.
//
//   fetch   1 cycle, or until go_i   reads the last word, whose top bit the rotation takes round
//   first   1                        reads word 0
//   second  1                        reads word 1, and has what was fetched
//   move    Words                    writes word k - 2 over word k, and reads that
module mdpc_light_sweep #(
    parameter int R = 4801,
    localparam int IndexBits = $clog2(R),
    localparam int CellBits = IndexBits - 5
) (
    input  logic                 clk_i,
    input  logic                 rst_i,
    input  logic                 go_i,
    output logic                 fetch_o,
    output logic                 second_o,
    output logic                 move_o,
    output logic                 last_word_o,   // the last cycle of a sweep
    output logic                 last_index_o,  // while the last sweep of R moves
    output logic [IndexBits-1:0] index_o,
    output logic [ CellBits-1:0] base_o,
    output logic [ CellBits-1:0] word_o         // the word being read
);
  localparam int Words = mdpc_pkg::words_of(R);

  typedef enum logic [1:0] {
    StFetch,
    StFirst,
    StMove,
    StSecond
  } state_e;

  state_e state_q;

  assign fetch_o = state_q == StFetch;
  assign second_o = state_q == StSecond;
  assign move_o = state_q == StMove;

  always_ff @(posedge clk_i) begin
    last_word_o <= !rst_i && move_o && word_o == CellBits'(Words);
    last_index_o <= index_o == IndexBits'(R - 1);

    if (rst_i || last_word_o) begin
      state_q <= StFetch;
      word_o  <= CellBits'(Words - 1);
    end else if (!fetch_o || go_i) begin
      state_q <= fetch_o ? StFirst : state_q == StFirst ? StSecond : StMove;
      word_o  <= fetch_o ? '0 : word_o + 1'b1;
    end

    if (rst_i || last_word_o && last_index_o) index_o <= '0;
    else if (last_word_o) index_o <= index_o + 1'b1;

    if (rst_i) base_o <= '0;
    else if (last_word_o) base_o <= base_o + CellBits'(2);
  end
endmodule
