// A core that copies a word for four cycles. Each value of Fault but 0 breaks one of the port's rules.
module planted_core #(
    parameter int Fault = 0
) (
    input  logic       clk_i,
    input  logic       rst_i,
    input  logic       write_i,
    input  logic       read_i,
    input  logic [7:0] write_data_i,
    output logic [7:0] read_data_o,
    input  logic       start_i,
    output logic       request_o,
    output logic       done_o,
    output logic       failed_o,
    output logic [4:0] phase_o
);
  logic idle;
  logic [1:0] count_q;
  logic [7:0] mem[4];

  assign idle = phase_o == '0;
  assign {request_o, failed_o} = '0;

  always_ff @(posedge clk_i) begin
    count_q <= count_q + 1'b1;
    if (count_q == '1 && !idle) {phase_o, done_o} <= {5'd0, 1'b1};
    if (start_i && idle) {phase_o, done_o} <= {5'd1, 1'b0};
    if (rst_i) {phase_o, done_o} <= {5'd0, Fault == 1 && done_o};
    if (read_i && done_o && Fault == 2) done_o <= 1'b0;
    if (start_i && (idle || Fault == 3)) count_q <= '0;
    if (write_i && (idle || Fault == 4)) mem[count_q] <= write_data_i;
    if (read_i) read_data_o <= mem[count_q];
  end
endmodule
