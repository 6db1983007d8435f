// niederreiter_decrypt on AXI4-Lite.
module niederreiter_decrypt_axil
  import axil_pkg::*;
#(
    parameter int M = 11,
    parameter int N = 2048,
    parameter int T = 27,
    parameter int MessageBytes = 22
) (
    `include "axil_ports.svh"
);
  localparam core_t Core = '{
      id: IdNiederreiterDecrypt,
      parameters: '{0: M, 1: N, 2: T, 3: MessageBytes},
      readable: '{5: words(8 * MessageBytes), default: 0},
      writable: '{0: M * T * words(M * T), 1: T, 2: T, 3: 2 ** M, 4: words(M * T), default: 0},
      requested: '0
  };

  `include "axil_socket.svh"

  niederreiter_decrypt #(.M(M), .N(N), .T(T), .MessageBytes(MessageBytes)) u_core (.*);
endmodule
