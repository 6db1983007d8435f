// A vector of which only one word is needed at a time. It is read without a clock, so it maps to LUT RAM.
module mdpc_lut_ram #(
    parameter int R = 4801,
    localparam int AddressBits = $clog2(R) - 5
) (
    input  logic                   clk_i,
    input  logic [AddressBits-1:0] address_i,
    input  logic                   write_i,
    input  logic [           31:0] write_data_i,
    output logic [           31:0] read_data_o
);
  logic [31:0] mem[mdpc_pkg::words_of(R)];

  assign read_data_o = mem[address_i];

  always_ff @(posedge clk_i) begin
    if (write_i) mem[address_i] <= write_data_i;
  end
endmodule
