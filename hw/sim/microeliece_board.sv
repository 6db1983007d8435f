// The MicroEliece encryptor with the memory that holds its public key. This memory never waits, and answers
// in the next cycle. The host writes it as one more region.
module microeliece_board #(
    parameter int M = 11,
    parameter int N = 2048,
    parameter int T = 27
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
  localparam int KeyWords = (N - M * T) * ((N + 31) / 32);
  localparam int KeyAddressBits = $clog2(KeyWords);
  localparam logic [3:0] RegionPublicKey = 4'd3;

  logic [KeyAddressBits-1:0] key_address;
  logic [31:0] key_data;
  logic key_request, key_valid_q;

  microeliece_encrypt #(.M(M), .N(N), .T(T)) u_core (
      .key_request_o(key_request),
      .key_address_o(key_address),
      .key_grant_i  (1'b1),
      .key_valid_i  (key_valid_q),
      .key_data_i   (key_data),
      .*
  );

  always_ff @(posedge clk_i) key_valid_q <= key_request && !rst_i;

  ram #(.Width(32), .Depth(KeyWords)) u_public_key (
      .clk_i,
      .write_i        (write_i && phase_o == '0 && region_i == RegionPublicKey),
      .write_address_i(address_i[KeyAddressBits-1:0]),
      .write_data_i,
      .read_i         (key_request),
      .read_address_i (key_address),
      .read_data_o    (key_data)
  );
endmodule
