// McEliece encryption as in MicroEliece: c = m * G + e, with the public key G in an external memory.
//
//   multiply    a cycle for each of the key's K * ceil(N / 32) words, plus the memory's latency and waits.
//               Rows that the message does not select are read too, so the bus tells nothing of the message
//   add errors  2 cycles for each of the T errors
//
// The memory takes an address in each cycle in which key_request_o and key_grant_i are both high. It answers
// in order, any number of cycles later, with key_valid_i. A reset must also drop the answers that it owes.
module microeliece_encrypt #(
    parameter int M = 11,
    parameter int N = 2048,
    parameter int T = 27,
    localparam int K = N - M * T,
    localparam int RowWords = (N + 31) / 32,
    localparam int KeyAddressBits = $clog2(K * RowWords)
) (
    input  logic                      clk_i,
    input  logic                      rst_i,
    input  logic                      write_i,
    input  logic                      read_i,
    input  logic [               3:0] region_i,
    input  logic [              19:0] address_i,
    input  logic [              31:0] write_data_i,
    output logic [              31:0] read_data_o,
    input  logic [               1:0] operation_i,
    input  logic                      start_i,
    output logic                      request_o,
    output logic                      done_o,
    output logic                      failed_o,
    output logic [               4:0] phase_o,
    output logic                      key_request_o,
    output logic [KeyAddressBits-1:0] key_address_o,
    input  logic                      key_grant_i,
    input  logic                      key_valid_i,
    input  logic [              31:0] key_data_i
);
  localparam int RowBits = $clog2(K);
  localparam int ColumnBits = $clog2(RowWords);
  localparam int PositionBits = ColumnBits + 5;
  localparam int ErrorBits = $clog2(T);

  typedef enum logic [3:0] {
    RegionMessage,
    RegionCipherText,
    RegionErrors  // a position in each word
  } region_e;

  typedef enum logic [1:0] {
    StIdle,
    StMultiply,
    StFetch,  // reads the word of the sum that an error falls in
    StFlip
  } state_e;

  state_e state_d, state_q;
  logic [RowBits-1:0] row_d, row_q;  // the row and the column of the next word to arrive
  logic [ColumnBits-1:0] column_d, column_q;
  logic [ErrorBits-1:0] error_d, error_q;
  logic [PositionBits-1:0] position;
  logic [ColumnBits-1:0] sum_address;
  logic [31:0] message_word, sum_word, addend;
  logic idle, loading, selected, arrived, row_done, flip;
  logic unused_inputs;

  assign unused_inputs = ^{operation_i, address_i};
  assign request_o = 1'b0;
  assign failed_o = 1'b0;
  assign idle = state_q == StIdle;
  assign loading = idle && write_i;
  assign phase_o = idle ? 5'd0 : state_q == StMultiply ? 5'd1 : 5'd2;
  // Until all errors are in, the sum would give the message away.
  assign read_data_o = done_o && region_i == RegionCipherText ? sum_word : '0;

  assign selected = message_word[row_q[4:0]];
  assign arrived = state_q == StMultiply && key_valid_i;
  assign row_done = arrived && column_q == ColumnBits'(RowWords - 1);
  assign flip = state_q == StFlip;
  assign addend = flip ? 32'd1 << position[4:0] : selected ? key_data_i : '0;

  // The RAMs are read at the next values of the counters, so that their words match the present ones.
  always_comb begin
    state_d     = state_q;
    row_d       = '0;
    column_d    = '0;
    error_d     = '0;
    sum_address = position[PositionBits-1:5];
    unique case (state_q)
      StIdle: begin
        sum_address = address_i[ColumnBits-1:0];
        if (start_i) state_d = StMultiply;
      end
      StMultiply: begin
        if (row_done && row_q == RowBits'(K - 1)) state_d = StFetch;
        else row_d = row_q + RowBits'(row_done);
        if (!row_done) column_d = column_q + ColumnBits'(arrived);
        sum_address = column_d;
      end
      StFetch: begin
        error_d = error_q;
        state_d = StFlip;
      end
      StFlip: begin
        state_d = error_q == ErrorBits'(T - 1) ? StIdle : StFetch;
        if (state_d == StFetch) error_d = error_q + 1'b1;
      end
    endcase
  end

  always_ff @(posedge clk_i) begin
    state_q  <= state_d;
    row_q    <= row_d;
    column_q <= column_d;
    error_q  <= error_d;
    if (idle && start_i) begin
      key_request_o <= 1'b1;
      key_address_o <= '0;
      done_o        <= 1'b0;
    end else if (key_request_o && key_grant_i) begin
      key_request_o <= key_address_o != KeyAddressBits'(K * RowWords - 1);
      key_address_o <= key_address_o + 1'b1;
    end
    if (flip && state_d == StIdle) done_o <= 1'b1;
    if (rst_i) begin
      state_q       <= StIdle;
      key_request_o <= 1'b0;
      done_o        <= 1'b0;
    end
  end

  ram #(.Width(32), .Depth((K + 31) / 32)) u_message (
      .clk_i,
      .write_i        (loading && region_i == RegionMessage),
      .write_address_i(address_i[RowBits-6:0]),
      .write_data_i,
      .read_i         (1'b1),
      .read_address_i (row_d[RowBits-1:5]),
      .read_data_o    (message_word)
  );

  ram #(.Width(PositionBits), .Depth(T)) u_errors (
      .clk_i,
      .write_i        (loading && region_i == RegionErrors),
      .write_address_i(address_i[ErrorBits-1:0]),
      .write_data_i   (write_data_i[PositionBits-1:0]),
      .read_i         (1'b1),
      .read_address_i (error_d),
      .read_data_o    (position)
  );

  // The first row replaces the last ciphertext, which saves clearing it.
  ram #(.Width(32), .Depth(RowWords)) u_sum (
      .clk_i,
      .write_i        (arrived || flip),
      .write_address_i(flip ? position[PositionBits-1:5] : column_q),
      .write_data_i   (!flip && row_q == '0 ? addend : sum_word ^ addend),
      .read_i         (!idle || read_i),
      .read_address_i (sum_address),
      .read_data_o    (sum_word)
  );
endmodule
