// The high-speed QC-MDPC McEliece decoders, which flip bits by the paper's rule D1.
//
// Column j of H is h0 or h1 rotated j places, and both keys rotate once a cycle. An adder tree counts the
// failed checks of a column. If they reach the threshold, the bit is flipped and the column is added to the
// syndrome. The parallel decoder has a tree for each block; the iterative one has one, and takes the blocks
// in turn. The trees do not wait for a flip, so the counts in them miss the last few.
//
//   syndrome  R cycles        adds up the columns of the ciphertext's ones, two at a time
//   check     3               the last column lands, the syndrome is tested, and the referee rules
//   fill      Layers          once: the first columns enter the trees
//   pass      2 R / Trees     each is followed by a check, during which the trees stand still and stay full
//
// The keys run Layers columns ahead of index_q, the column whose count is leaving the tree. So index_q starts
// at R - Layers, and comes round to 0 just as the trees are full. The keys must be loaded for each operation.
module mdpc_decoder
  import mdpc_pkg::*;
#(
    parameter int R = 4801,
    parameter int D = 45,  // the weight of h0, and of h1
    parameter int T = 84,
    parameter int Trees = 2,  // 1 is the iterative decoder, and 2 the parallel one
    parameter int Threshold1 = 28,
    parameter int Threshold2 = 26,
    parameter int Threshold3 = 24,
    parameter int Threshold4 = 23
) (
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        write_i,
    input  logic        read_i,
    input  logic [ 3:0] region_i,
    input  logic [19:0] address_i,
    input  logic [31:0] write_data_i,
    output logic [31:0] read_data_o,
    input  logic [ 1:0] operation_i,
    input  logic        start_i,
    output logic        request_o,
    output logic        done_o,
    output logic        failed_o,
    output logic [ 4:0] phase_o
);
  localparam int IndexBits = $clog2(R);
  localparam int AddressBits = IndexBits - 5;
  localparam int CountBits = $clog2(D + 1);
  localparam int Layers = tree_layers(R);

  typedef enum logic [2:0] {
    StIdle,
    StSyndrome,
    StCheck,
    StFill,
    StPass
  } state_e;

  state_e state_d, state_q;
  logic [IndexBits-1:0] index_q;
  logic [1:0] check_cycle_q;
  logic counted_block_q, decided_block_q;  // with one tree: the blocks at its input and at its output
  logic idle, summing, checking, counting, deciding, rotating, ruling, keys_last, index_last, over;
  logic [3:0] passes;

  assign idle = state_q == StIdle;
  assign summing = state_q == StSyndrome;
  assign checking = state_q == StCheck;
  assign deciding = state_q == StPass;
  assign counting = deciding || state_q == StFill;
  assign rotating = summing || counting;
  assign ruling = checking && check_cycle_q == 2'd2;
  assign keys_last = index_q == IndexBits'(R - Layers - 1);
  assign index_last = index_q == IndexBits'(R - 1);

  always_comb begin
    state_d = state_q;
    unique case (state_q)
      StIdle: if (start_i) state_d = StSyndrome;
      StSyndrome: if (keys_last) state_d = StCheck;
      StCheck: if (ruling) state_d = over ? StIdle : passes == '0 ? StFill : StPass;
      StFill: if (index_last) state_d = StPass;
      StPass: if (index_last && (Trees == 2 || decided_block_q)) state_d = StCheck;
      default: state_d = StIdle;
    endcase
  end

  always_ff @(posedge clk_i) begin
    state_q <= rst_i ? StIdle : state_d;
    check_cycle_q <= checking ? check_cycle_q + 1'b1 : '0;
    if (idle) begin
      index_q <= IndexBits'(R - Layers);
      counted_block_q <= 1'b0;
      decided_block_q <= 1'b0;
    end else if (rotating) begin
      index_q <= index_last ? '0 : index_q + 1'b1;
      if (deciding && keys_last) counted_block_q <= !counted_block_q;
      if (deciding && index_last) decided_block_q <= !decided_block_q;
    end
  end

  logic [R-1:0] column0, column1, syndrome_q;
  logic [1:0] flip, received, flipped;
  logic [31:0] message_word, unused_redundant_word;
  logic [AddressBits-1:0] word;

  assign word = idle ? address_i[AddressBits-1:0] : index_q[IndexBits-1:5];

  mdpc_block #(.R(R)) u_block0 (
      .clk_i,
      .load_key_i (write_i && region_i == RegionKey0),
      .load_word_i(write_i && region_i == RegionWord0),
      .load_data_i(write_data_i),
      .rotate_i   (rotating),
      .column_o   (column0),
      .word_i     (word),
      .bit_i      (index_q[4:0]),
      .clear_i    (summing),
      .flip_i     (flip[0]),
      .received_o (received[0]),
      .flipped_o  (flipped[0]),
      .corrected_o(message_word)
  );

  mdpc_block #(.R(R)) u_block1 (
      .clk_i,
      .load_key_i (write_i && region_i == RegionKey1),
      .load_word_i(write_i && region_i == RegionWord1),
      .load_data_i(write_data_i),
      .rotate_i   (rotating),
      .column_o   (column1),
      .word_i     (word),
      .bit_i      (index_q[4:0]),
      .clear_i    (summing),
      .flip_i     (flip[1]),
      .received_o (received[1]),
      .flipped_o  (flipped[1]),
      .corrected_o(unused_redundant_word)
  );

  logic [CountBits-1:0] count0, count1, threshold;
  logic [1:0] decides;

  mdpc_adder_tree #(.N(R), .CountBits(CountBits)) u_tree0 (
      .clk_i,
      .enable_i  (counting),
      .syndrome_i(syndrome_q),
      .column_i  (Trees == 1 && counted_block_q ? column1 : column0),
      .count_o   (count0)
  );

  if (Trees == 2) begin : gen_parallel
    mdpc_adder_tree #(.N(R), .CountBits(CountBits)) u_tree1 (
        .clk_i,
        .enable_i  (counting),
        .syndrome_i(syndrome_q),
        .column_i  (column1),
        .count_o   (count1)
    );
    assign decides = 2'b11;
  end else begin : gen_iterative
    assign count1  = count0;
    assign decides = {decided_block_q, !decided_block_q};
  end

  assign flip = deciding ? decides & {count1 >= threshold, count0 >= threshold} : '0;

  // A column is added a cycle after the decision, as add_q steers R flip-flops. By then the key is Layers + 1
  // places further on, and wires turn it back.
  logic [1:0] add_q;
  logic adding;

  assign adding = |add_q;

  function automatic logic [R-1:0] turned_back(logic [R-1:0] column);
    return {column[Layers:0], column[R-1:Layers+1]};
  endfunction

  always_ff @(posedge clk_i) begin
    add_q <= rst_i ? '0 : summing ? received : flip;
    if (idle && start_i) begin
      syndrome_q <= '0;
    end else if (adding) begin
      syndrome_q <= syndrome_q ^ turned_back((add_q[0] ? column0 : '0) ^ (add_q[1] ? column1 : '0));
    end
  end

  logic zero;

  mdpc_zero_test #(.N(R)) u_zero_test (
      .clk_i,
      .enable_i(checking),
      .vector_i(syndrome_q),
      .zero_o  (zero)
  );

  mdpc_referee #(
      .R(R),
      .T(T),
      .CountBits(CountBits),
      .Threshold1(Threshold1),
      .Threshold2(Threshold2),
      .Threshold3(Threshold3),
      .Threshold4(Threshold4)
  ) u_referee (
      .clk_i,
      .rst_i,
      .start_i    (idle && start_i),
      .flip_i     (flip),
      .flipped_i  (flipped),
      .check_i    (ruling),
      .zero_i     (zero),
      .over_o     (over),
      .passes_o   (passes),
      .threshold_o(threshold),
      .done_o,
      .failed_o
  );

  always_ff @(posedge clk_i) begin
    if (read_i) read_data_o <= region_i == RegionPasses ? 32'(passes) : message_word;
  end

  assign phase_o   = 5'(state_q);
  assign request_o = 1'b0;

  logic unused_inputs;
  assign unused_inputs = ^{operation_i, address_i[19:AddressBits]};
endmodule
