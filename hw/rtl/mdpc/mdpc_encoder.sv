// The high-speed QC-MDPC McEliece encoder: (c0, c1) = (m + e0, m g + e1).
//
// Row j of the generator matrix is g rotated j places. Each cycle adds one whole row to the redundant part if
// its message bit is set, and rotates the key to the next row. The redundant part starts as e1, and e0 is
// added as the host reads c0, so the errors take no cycle.
//
//   encode  R cycles, which leave the key as it was loaded
module mdpc_encoder
  import mdpc_pkg::*;
#(
    parameter int R = 4801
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
  localparam int PaddedBits = 32 * words_of(R);

  typedef enum logic {
    StIdle,
    StEncode
  } state_e;

  state_e state_q;
  logic [IndexBits-1:0] index_d, index_q;
  logic encoding, last_row;

  assign encoding = state_q == StEncode;
  assign last_row = index_q == IndexBits'(R - 1);
  assign index_d  = encoding && !last_row ? index_q + 1'b1 : '0;

  always_ff @(posedge clk_i) begin
    index_q <= index_d;
    if (rst_i) begin
      state_q <= StIdle;
      done_o  <= 1'b0;
    end else if (encoding ? last_row : start_i) begin
      state_q <= encoding ? StIdle : StEncode;
      done_o  <= encoding;
    end
  end

  logic [R-1:0] row;

  mdpc_key_register #(.R(R)) u_key (
      .clk_i,
      .load_i     (write_i && region_i == RegionPublicKey),
      .load_data_i(write_data_i),
      .rotate_i   (encoding),
      .key_o      (row)
  );

  logic [31:0] message_word, error_word;

  mdpc_lut_ram #(.R(R)) u_message (
      .clk_i,
      .address_i  (write_i || read_i ? address_i[AddressBits-1:0] : index_d[IndexBits-1:5]),
      .write_i    (write_i && region_i == RegionMessage),
      .write_data_i,
      .read_data_o(message_word)
  );

  mdpc_lut_ram #(.R(R)) u_error (
      .clk_i,
      .address_i  (address_i[AddressBits-1:0]),
      .write_i    (write_i && region_i == RegionPlain),
      .write_data_i,
      .read_data_o(error_word)
  );

  // The message bit steers R flip-flops, so it is fetched a cycle ahead.
  logic add_q;
  logic [PaddedBits-1:0] redundant_q;

  always_ff @(posedge clk_i) begin
    add_q <= !rst_i && (encoding ? !last_row : start_i) && message_word[index_d[4:0]];

    if ((write_i || read_i) && region_i == RegionRedundant) begin
      redundant_q <= {write_i ? write_data_i : redundant_q[31:0], redundant_q[PaddedBits-1:32]};
    end else if (add_q) begin
      redundant_q <= redundant_q ^ PaddedBits'(row);
    end

    if (read_i) read_data_o <= region_i == RegionRedundant ? redundant_q[31:0] : message_word ^ error_word;
  end

  assign phase_o   = 5'(state_q);
  assign request_o = 1'b0;
  assign failed_o  = 1'b0;

  logic unused_inputs;
  assign unused_inputs = ^{operation_i, address_i[19:AddressBits]};
endmodule
