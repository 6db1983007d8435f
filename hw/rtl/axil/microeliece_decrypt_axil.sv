// microeliece_decrypt on AXI4-Lite.
module microeliece_decrypt_axil
  import axil_pkg::*;
#(
    parameter int M = 11,
    parameter int N = 2048,
    parameter int T = 27
) (
    `include "axil_ports.svh"
);
  localparam core_t Core = '{
      id: IdMicroElieceDecrypt,
      parameters: '{0: M, 1: N, 2: T, default: 0},
      readable: '{0: words(N - M * T), default: 0},
      writable: '{1: words(N), 2: T, 3: T, 4: words(80), 5: N, default: 0},
      requested: '0
  };

  `include "axil_socket.svh"

  microeliece_decrypt #(.M(M), .N(N), .T(T)) u_core (.*);
endmodule
