// The wrapper, between any manager that keeps AXI's rules and any core that keeps the port's.
module wrapper_proof
  import axil_pkg::*;
(
    `include "axil_ports.svh"
    ,
    input logic [31:0] read_data_i,
    input logic        request_i,
    input logic        done_i,
    input logic        failed_i,
    input logic [ 4:0] phase_i
);
  localparam core_t Core = '{
      id: IdClassicKem,
      parameters: '0,
      readable: '{0: 3, 6: 1, default: 0},
      writable: '{0: 2, 1: 5, default: 0},
      requested: '{1: 1, 5: 4, default: 0}
  };

  logic rst_o, write_o, read_o, start_o, busy;
  logic [3:0] region_o;
  logic [19:0] address_o;
  logic [31:0] write_data_o;
  logic [1:0] operation_o;

  axil_wrapper #(.Core(Core)) u_wrapper (.*);
  port_rules #(.Assumed(1)) u_rules (.clk_i(aclk), .rst_i(rst_o), .start_i(start_o), .busy_o(busy), .*);

  // The manager: what it offers stays until it is taken.
  /* verilator lint_off PROCASSINIT */
  logic known_q = 1'b0;  // the first cycle is over
  logic reset_q, aw_waits_q, w_waits_q, ar_waits_q, b_waits_q, r_waits_q;
  logic [24:0] awaddr_q, araddr_q;
  logic [35:0] w_q;
  logic [33:0] r_q;
  logic [1:0] bresp_q;

  always_ff @(posedge aclk) begin
    known_q <= 1'b1;
    reset_q <= !aresetn;
    {aw_waits_q, awaddr_q} <= {aresetn && s_axi_awvalid && !s_axi_awready, s_axi_awaddr};
    {w_waits_q, w_q} <= {aresetn && s_axi_wvalid && !s_axi_wready, s_axi_wstrb, s_axi_wdata};
    {ar_waits_q, araddr_q} <= {aresetn && s_axi_arvalid && !s_axi_arready, s_axi_araddr};
    {b_waits_q, bresp_q} <= {aresetn && s_axi_bvalid && !s_axi_bready, s_axi_bresp};
    {r_waits_q, r_q} <= {aresetn && s_axi_rvalid && !s_axi_rready, s_axi_rresp, s_axi_rdata};
  end

  always_comb begin
    if (!known_q) assume (!aresetn);
    if (known_q && aw_waits_q) assume (s_axi_awvalid && s_axi_awaddr == awaddr_q);
    if (known_q && w_waits_q) assume (s_axi_wvalid && {s_axi_wstrb, s_axi_wdata} == w_q);
    if (known_q && ar_waits_q) assume (s_axi_arvalid && s_axi_araddr == araddr_q);
  end

  // The manual's rules for an access, judged at its handshake by the core's state a cycle before.
  logic writes, reads, busy_q, request_q, is_legal, in_window, enabled_q;
  logic [24:0] address;
  logic [25:0] follower_q;

  assign writes = s_axi_awvalid && s_axi_awready;
  assign reads = s_axi_arvalid && s_axi_arready;
  assign address = writes ? s_axi_awaddr : s_axi_araddr;
  assign in_window = address >= 25'h400000;

  always_comb begin
    if (reads) begin
      is_legal = address inside {'h0, 'h4, 'h10, 'h14, 'h20, 'h24, 'h28, 'h2c} ||
          !busy_q && !request_q && address inside {'h400000, 'h400004, 'h400008, 'h1c00000};
    end else if (request_q) begin
      is_legal = address inside {'h8, 'hc, 'h10, 'h14, 'h800000, 'h1800000, 'h1800004, 'h1800008, 'h180000c};
    end else if (busy_q) begin
      is_legal = address == 'hc;
    end else begin
      is_legal = address inside {'h8, 'hc, 'h10, 'h14, 'h400000, 'h400004, ['h800000 : 'h800010]};
    end
    if (address[1:0] != '0 || writes && s_axi_wstrb != 4'hf) is_legal = 1'b0;
    if (in_window && address[21:0] != '0 && {writes, address} != follower_q) is_legal = 1'b0;
  end

  // The access that is owed an answer
  logic owes_b_q, owes_r_q, legal_q, in_window_q, fetches_q, ended_q, offered_q, is_free;
  logic [3:0] strobes_q;
  logic [2:0] age_q;
  logic [22:0] word_q;
  logic [31:0] data_q;
  logic [1:0] response;

  assign is_free = aresetn && !writes && !reads && !owes_b_q && !owes_r_q;
  assign response = legal_q ? 2'b00 : 2'b10;

  always_ff @(posedge aclk) begin
    {busy_q, request_q} <= rst_o ? '0 : {busy, request_i};
    ended_q <= busy_q && !busy && !rst_o && aresetn;
    fetches_q <= read_o;
    offered_q <= is_free && (s_axi_awvalid && s_axi_wvalid || s_axi_arvalid);
    strobes_q <= '0;
    if (fetches_q) data_q <= read_data_i;
    if (age_q != '1) age_q <= age_q + 1'b1;
    if (s_axi_bvalid && s_axi_bready) owes_b_q <= 1'b0;
    if (s_axi_rvalid && s_axi_rready) owes_r_q <= 1'b0;

    if (writes || reads) begin
      {owes_b_q, owes_r_q, legal_q, in_window_q, age_q} <= {writes, reads, is_legal, in_window, 3'd1};
      {word_q, data_q} <= {address[24:2], s_axi_wdata};
    end
    if ((writes || reads) && is_legal) begin
      strobes_q <= {writes && in_window, reads && in_window, address == 'h8, address == 'hc};
      if (in_window) follower_q <= {writes, address + 25'd4};
      if (address inside {'h8, 'hc}) follower_q <= '0;
      if (writes && address == 'h10) enabled_q <= s_axi_wdata[0];
    end
    if (!aresetn) {owes_b_q, owes_r_q, strobes_q, follower_q, enabled_q} <= '0;
  end

  always_comb begin
    if (known_q) begin
      rule_reset_gives_idle : assert (!reset_q || rst_o && !s_axi_bvalid && !s_axi_rvalid && !irq);
      rule_one_at_a_time : assert (3'(writes) + 3'(reads) + 3'(owes_b_q) + 3'(owes_r_q) <= 1);
      rule_takes_an_offer : assert (offered_q == (writes || reads));
      rule_address_with_data : assert (writes == (s_axi_wvalid && s_axi_wready));
      rule_one_answer_in_time :
      assert ({s_axi_bvalid, s_axi_rvalid} == (age_q >= 3 ? {owes_b_q, owes_r_q} : 2'b00));
      rule_answer_holds :
      assert ((!b_waits_q || s_axi_bresp == bresp_q) && (!r_waits_q || {s_axi_rresp, s_axi_rdata} == r_q));
      rule_refuses_the_wrong :
      assert ((!s_axi_bvalid || s_axi_bresp == response) && (!s_axi_rvalid || s_axi_rresp == response));
      rule_strobes_the_right : assert ({write_o, read_o, start_o, rst_o} == (strobes_q | 4'(reset_q)));
      rule_leaves_busy_alone : assert (!busy || !write_o && !read_o && !start_o);
      if (write_o || read_o || fetches_q && !reset_q) begin
        rule_passes_address : assert ({region_o, address_o} == 24'(word_q) - 24'h100000);
      end
      rule_passes_data :
      assert ((!write_o || write_data_o == data_q) && (!start_o || operation_o == data_q[1:0]));
      if (s_axi_rvalid && (!legal_q || in_window_q)) begin
        rule_returns_data : assert (s_axi_rdata == (legal_q ? data_q : '0));
      end
      if (!owes_b_q) rule_interrupts : assert (enabled_q ? irq || !ended_q : !irq);
    end
  end
endmodule
