// A block RAM with two ports in the READ_FIRST mode: in one cycle, a port gives what a cell held and puts
// something else there. The word comes a cycle after its address. The ports must not write the same cell.
module mdpc_light_ram #(
    parameter int AddressBits = 10
) (
    input  logic                   clk_i,
    input  logic [AddressBits-1:0] a_address_i,
    input  logic                   a_write_i,
    input  logic [           31:0] a_data_i,
    output logic [           31:0] a_data_o,
    input  logic [AddressBits-1:0] b_address_i,
    input  logic                   b_write_i,
    input  logic [           31:0] b_data_i,
    output logic [           31:0] b_data_o
);
  logic [31:0] mem[2**AddressBits];

  always_ff @(posedge clk_i) begin
    a_data_o <= mem[a_address_i];
    b_data_o <= mem[b_address_i];
    if (a_write_i) mem[a_address_i] <= a_data_i;
    if (b_write_i) mem[b_address_i] <= b_data_i;
  end
endmodule
