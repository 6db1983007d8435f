// A RAM that an erase fills with zeros. It is read meanwhile, so that its output register gets one too.
// A read of the word being written is undefined.
module erasable_ram
  import erase_pkg::erase_t;
#(
    parameter int Width = 32,
    parameter int Depth = 512,
    localparam int AddressBits = Depth > 1 ? $clog2(Depth) : 1
) (
    input  logic                   clk_i,
    input  erase_t                 erase_i,
    input  logic                   write_i,
    input  logic [AddressBits-1:0] write_address_i,
    input  logic [      Width-1:0] write_data_i,
    input  logic                   read_i,
    input  logic [AddressBits-1:0] read_address_i,
    output logic [      Width-1:0] read_data_o
);
  ram #(.Width(Width), .Depth(Depth), .KeepsOld(0)) u_ram (
      .clk_i,
      .write_i(write_i || erase_i.active),
      .write_address_i(erase_i.active ? AddressBits'(erase_i.address) : write_address_i),
      .write_data_i(erase_i.active ? '0 : write_data_i),
      .read_i(read_i || erase_i.active), .read_address_i, .read_data_o
  );
endmodule
