// mdpc_light_encoder on AXI4-Lite.
module mdpc_light_encoder_axil
  import axil_pkg::*;
#(
    parameter int R = 4801
) (
    `include "axil_ports.svh"
);
  localparam int Block = words(R);
  localparam core_t Core = '{
      id: IdMdpcLightEncoder,
      parameters: '{0: R, default: 0},
      readable: '{2: Block, 3: Block, default: 0},
      writable: '{0: Block, 1: Block, 2: Block, 3: Block, default: 0},
      requested: '0
  };

  `include "axil_socket.svh"

  mdpc_light_encoder #(.R(R)) u_core (.*);
endmodule
