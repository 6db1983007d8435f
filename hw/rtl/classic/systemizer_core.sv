// A systemizer with its matrix memory and the host port. The operation checks the left square and, unless it
// is singular, finishes. HEA's check spoils the square, so HEA asks for it again in between.
//
// Region 0 is the matrix, laid out as in systemizer.sv. Region 1 is its right part alone, where T ends up. A
// word of the matrix takes one host word, or S / 32 of them if S is greater.
module systemizer_core #(
    parameter int Rows = 768,
    parameter int Columns = 3488,
    parameter int S = 32,
    parameter int Variant = 2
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
  localparam int LeftBlocks = (Rows + S - 1) / S;
  localparam int Depth = (LeftBlocks + (Columns - Rows + S - 1) / S) * Rows;
  localparam int AddressBits = $clog2(Depth);
  localparam int Lanes = (S + 31) / 32;
  localparam bit Reloads = Variant == 0;
  typedef logic [AddressBits-1:0] address_t;

  if (S > 32 && S != 2 ** $clog2(S)) begin : g_refuse
    $error("systemizer_core: above 32, S must be a power of two");
  end

  typedef enum logic [2:0] {
    StIdle,
    StCheck,
    StChecked,
    StFinish,
    StDone,
    StFailed
  } state_e;
  state_e state_q;

  logic is_idle, goes_on, done, failed, read, write;
  address_t read_address, write_address, host_address;
  logic [S-1:0] read_data, write_data;

  assign is_idle = phase_o == '0;
  assign goes_on = state_q == StChecked && (start_i || !Reloads);
  assign request_o = state_q == StChecked && Reloads;
  assign done_o = state_q == StDone || failed_o;
  assign failed_o = state_q == StFailed;
  assign phase_o = state_q == StCheck ? 5'd1 : state_q == StChecked || state_q == StFinish ? 5'd2 : 5'd0;

  always_ff @(posedge clk_i) begin
    if (rst_i) state_q <= StIdle;
    else if (is_idle && start_i) state_q <= StCheck;
    else if (goes_on) state_q <= StFinish;
    else if (done) state_q <= failed ? StFailed : state_q == StCheck ? StChecked : StDone;
  end

  systemizer #(
      .Rows(Rows),
      .Columns(Columns),
      .S(S),
      .Variant(Variant)
  ) u_systemizer (
      .clk_i,
      .rst_i,
      .check_i(is_idle && start_i),
      .finish_i(goes_on),
      .done_o(done),
      .failed_o(failed),
      .read_o(read),
      .read_address_o(read_address),
      .read_data_i(read_data),
      .write_o(write),
      .write_address_o(write_address),
      .write_data_o(write_data)
  );

  logic [32*Lanes-1:0] host_word;
  assign host_address =
      address_t'(address_i / 20'(Lanes)) + (region_i[0] ? address_t'(LeftBlocks * Rows) : '0);

  if (Lanes == 1) begin : g_narrow
    assign host_word   = write_data_i;
    assign read_data_o = 32'(read_data);
  end else begin : g_wide
    // Each lane is written with those before it, so the last completes the word.
    logic [32*Lanes-33:0] earlier_q;
    logic [$clog2(Lanes)-1:0] lane_q;
    assign host_word   = {write_data_i, earlier_q};
    assign read_data_o = read_data[32*lane_q+:32];
    always_ff @(posedge clk_i) begin
      if (write_i) earlier_q <= host_word[32*Lanes-1:32];
      if (read_i) lane_q <= address_i[$clog2(Lanes)-1:0];
    end
  end

  ram #(
      .Width(S),
      .Depth(Depth)
  ) u_matrix (
      .clk_i,
      .write_i(write || write_i),
      .write_address_i(write ? write_address : host_address),
      .write_data_i(write ? write_data : host_word[S-1:0]),
      .read_i(read || read_i),
      .read_address_i(read ? read_address : host_address),
      .read_data_o(read_data)
  );

  logic unused_inputs;
  assign unused_inputs = ^{operation_i, region_i, host_word};
endmodule
