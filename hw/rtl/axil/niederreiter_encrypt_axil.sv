// niederreiter_encrypt on AXI4-Lite.
module niederreiter_encrypt_axil
  import axil_pkg::*;
#(
    parameter int M = 11,
    parameter int N = 2048,
    parameter int T = 27,
    parameter int MessageBytes = 22,
    parameter int PaddingBytes = 12
) (
    `include "axil_ports.svh"
);
  localparam core_t Core = '{
      id: IdNiederreiterEncrypt,
      parameters: '{0: M, 1: N, 2: T, 3: MessageBytes},
      readable: '{2: words(M * T), default: 0},
      writable: '{0: N * words(M * T), 1: words(8 * (MessageBytes + PaddingBytes)), default: 0},
      requested: '0
  };

  `include "axil_socket.svh"

  niederreiter_encrypt #(
      .M(M), .N(N), .T(T), .MessageBytes(MessageBytes), .PaddingBytes(PaddingBytes)
  ) u_core (.*);
endmodule
