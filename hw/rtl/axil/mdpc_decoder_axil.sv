// mdpc_decoder on AXI4-Lite.
module mdpc_decoder_axil
  import axil_pkg::*;
#(
    parameter int R = 4801,
    parameter int D = 45,
    parameter int T = 84,
    parameter int Trees = 2,
    parameter int Threshold1 = 28,
    parameter int Threshold2 = 26,
    parameter int Threshold3 = 24,
    parameter int Threshold4 = 23
) (
    `include "axil_ports.svh"
);
  localparam int Block = words(R);
  localparam core_t Core = '{
      id: IdMdpcDecoder,
      parameters: '{0: R, 1: D, 2: T, 3: Trees},
      readable: '{2: Block, 4: 1, default: 0},
      writable: '{0: Block, 1: Block, 2: Block, 3: Block, default: 0},
      requested: '0
  };

  `include "axil_socket.svh"

  mdpc_decoder #(
      .R(R), .D(D), .T(T), .Trees(Trees), .Threshold1(Threshold1), .Threshold2(Threshold2),
      .Threshold3(Threshold3), .Threshold4(Threshold4)
  ) u_core (.*);
endmodule
