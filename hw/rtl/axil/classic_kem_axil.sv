// classic_kem on AXI4-Lite.
module classic_kem_axil
  import axil_pkg::*;
#(
    parameter int M = 12,
    parameter int N = 3488,
    parameter int T = 64,
    parameter int S = 64,
    parameter int Slices = 32,
    parameter int SyndromeLanes = 32,
    parameter int LocatorLanes = 4
) (
    `include "axil_ports.svh"
);
  localparam int Hash = words(256);
  localparam int SecretKey = words(256 + 64 + 16 * T);
  localparam int PublicKey = block_words(M * T, N - M * T, S);
  localparam int Candidates = N == 2 ** M ? T : 2 * T;
  localparam core_t Core = '{
      id: IdClassicKem,
      parameters: '{0: M, 1: N, 2: T, 3: S},
      readable: '{0: SecretKey, 1: PublicKey, 2: words(M * T), 3: Hash, 4: Hash, 6: 1, default: 0},
      writable: '{0: SecretKey, 1: PublicKey, 2: words(M * T), 3: Hash, default: 0},
      requested: '{5: words(16 * Candidates), default: 0}
  };

  `include "axil_socket.svh"

  classic_kem #(
      .M(M), .N(N), .T(T), .S(S), .Slices(Slices), .SyndromeLanes(SyndromeLanes), .LocatorLanes(LocatorLanes)
  ) u_core (.*);
endmodule
