// systemizer_core on AXI4-Lite.
module systemizer_core_axil
  import axil_pkg::*;
#(
    parameter int Rows = 768,
    parameter int Columns = 3488,
    parameter int S = 32,
    parameter int Variant = 2
) (
    `include "axil_ports.svh"
);
  localparam int Left = block_words(Rows, Rows, S);
  localparam int Right = block_words(Rows, Columns - Rows, S);
  localparam core_t Core = '{
      id: IdSystemizer,
      parameters: '{0: Rows, 1: Columns, 2: S, 3: Variant},
      readable: '{1: Right, default: 0},
      writable: '{0: Left, 1: Right, default: 0},
      requested: '{0: Left, default: 0}
  };

  `include "axil_socket.svh"

  systemizer_core #(.Rows(Rows), .Columns(Columns), .S(S), .Variant(Variant)) u_core (.*);
endmodule
