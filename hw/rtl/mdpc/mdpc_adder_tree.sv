// Counts the places where two vectors both have a one. With the syndrome and a column of H, that is the
// number of a bit's parity checks that fail. It takes a pair every cycle, and answers tree_layers(N) cycles
// later.
//
// The first layer counts three places, whose six bits just fill a LUT. Each further layer adds the upper half
// of the sums to the lower. A layer holds its sums as bit planes: plane p has bit p of every sum.
module mdpc_adder_tree #(
    parameter int N = 4801,
    parameter int CountBits = 6  // at least 2, and enough for the weight of a column
) (
    input  logic                 clk_i,
    input  logic                 enable_i,
    input  logic [        N-1:0] syndrome_i,
    input  logic [        N-1:0] column_i,
    output logic [CountBits-1:0] count_o
);
  localparam int Layers = mdpc_pkg::tree_layers(N);
  localparam int Third = (N + 2) / 3;

  function automatic int sums_in(int layer);
    return ((Third - 1) >> layer) + 1;
  endfunction

  function automatic int planes_in(int layer);
    return layer + 2 < CountBits ? layer + 2 : CountBits;
  endfunction

  for (genvar layer = 0; layer < Layers; layer++) begin : gen_layer
    localparam int Planes = planes_in(layer);
    typedef logic [sums_in(layer)-1:0] plane_t;

    plane_t sums_q[Planes];

    if (layer == 0) begin : gen_count
      always_ff @(posedge clk_i) begin
        if (enable_i) begin
          plane_t a, b, c;
          {c, b, a} = (3 * Third)'({syndrome_i & column_i});
          sums_q[0] <= a ^ b ^ c;
          sums_q[1] <= a & b | c & (a ^ b);
        end
      end
    end else begin : gen_add
      localparam int Below = planes_in(layer - 1);

      always_ff @(posedge clk_i) begin
        if (enable_i) begin
          plane_t a, b, carry;
          carry = '0;
          for (int p = 0; p < Below; p++) begin
            {b, a} = (2 * sums_in(layer))'(gen_layer[layer-1].sums_q[p]);
            sums_q[p] <= a ^ b ^ carry;
            carry = a & b | carry & (a ^ b);
          end
          if (Planes > Below) sums_q[Planes-1] <= carry;
        end
      end
    end
  end

  for (genvar p = 0; p < CountBits; p++) begin : gen_count_bit
    if (p < planes_in(Layers - 1)) begin : gen_plane
      assign count_o[p] = gen_layer[Layers-1].sums_q[p];
    end else begin : gen_zero
      assign count_o[p] = 1'b0;
    end
  end
endmodule
