// A string that the host writes as 32-bit words, and that the core reads a bit a cycle.
module niederreiter_bit_reader #(
    parameter  int Bits      = 272,
    localparam int IndexBits = $clog2(Bits)
) (
    input  logic                 clk_i,
    input  logic                 write_i,
    input  logic [         19:0] address_i,
    input  logic [         31:0] write_data_i,
    input  logic                 start_i,       // go to bit 0
    input  logic                 advance_i,     // go to the next bit
    output logic [IndexBits-1:0] index_o,
    output logic                 bit_o
);
  localparam int Words = (Bits + 31) / 32;
  localparam int AddressBits = Words > 1 ? $clog2(Words) : 1;

  logic [IndexBits-1:0] index_d, index_q;
  logic [31:0] word;
  logic unused_address;

  assign index_d = start_i ? '0 : index_q + IndexBits'(advance_i);
  always_ff @(posedge clk_i) index_q <= index_d;

  ram #(.Width(32), .Depth(Words)) u_words (
      .clk_i,
      .write_i,
      .write_address_i(address_i[AddressBits-1:0]),
      .write_data_i,
      .read_i         (1'b1),
      .read_address_i (AddressBits'(32'(index_d) >> 5)),
      .read_data_o    (word)
  );

  assign index_o        = index_q;
  assign bit_o          = word[5'(index_q)];
  assign unused_address = ^address_i[19:AddressBits];
endmodule
