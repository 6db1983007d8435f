// A RAM of a hundred block RAMs or more, which cover the whole device. A write lands a cycle late, and a
// read of the word that is landing is undefined.
//
// A word takes two steps to come out: read_i brings it to its bank's output, and take_i to a register near
// there. Left to itself, synthesis would make each block wide and shallow, and choose among some forty. A
// bank is as deep as a block can be, which leaves about six.
module banked_ram #(
    parameter int Width = 32,
    parameter int Depth = 83712,
    localparam int AddressBits = $clog2(Depth)
) (
    input  logic                   clk_i,
    input  logic                   write_i,
    input  logic [AddressBits-1:0] write_address_i,
    input  logic [      Width-1:0] write_data_i,
    input  logic                   read_i,
    input  logic [AddressBits-1:0] read_address_i,
    input  logic                   take_i,
    output logic [      Width-1:0] read_data_o
);
  localparam int BankBits = Width > 32 ? 13 : 14;
  localparam int BankDepth = 1 << BankBits;
  localparam int Banks = (Depth + BankDepth - 1) / BankDepth;
  typedef logic [(Banks > 1 ? $clog2(Banks) : 1)-1:0] bank_t;

  bank_t read_bank_q, taken_bank_q;
  logic [Width-1:0] write_data_q, words[Banks], words_q[Banks];

  always_ff @(posedge clk_i) begin
    write_data_q <= write_data_i;
    if (read_i) read_bank_q <= bank_t'(read_address_i >> BankBits);
    if (take_i) begin
      taken_bank_q <= read_bank_q;
      words_q <= words;
    end
  end

  assign read_data_o = words_q[taken_bank_q];

  for (genvar b = 0; b < Banks; b++) begin : gen_bank
    localparam int Words = b < Banks - 1 ? BankDepth : Depth - b * BankDepth;
    localparam int Bits = Words > 1 ? $clog2(Words) : 1;

    // Each bank has its own write address: one wire to every block would wind through the whole device.
    logic writes, write_q;
    logic [Bits-1:0] write_address_q;
    assign writes = write_i && bank_t'(write_address_i >> BankBits) == bank_t'(b);

    always_ff @(posedge clk_i) begin
      write_q <= writes;
      if (writes) write_address_q <= write_address_i[Bits-1:0];
    end

    ram #(.Width(Width), .Depth(Words), .KeepsOld(0)) u_ram (
        .clk_i, .write_i(write_q), .write_address_i(write_address_q), .write_data_i(write_data_q),
        .read_i, .read_address_i(read_address_i[Bits-1:0]), .read_data_o(words[b])
    );
  end
endmodule
