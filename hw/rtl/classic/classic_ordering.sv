// FieldOrdering: sorts 2^M keys of 32 bits, and so shuffles the field, since each key carries its index.
//
// It is a radix sort, in four passes where merging would take M: a pass deals the entries into 256 buckets by
// one byte of the key, lowest byte first, and meanwhile counts the values of the next byte. Only addresses
// depend on the keys, and a RAM takes the same time for every address.
//
// Schedule: 256 cycles to clear the counts, the keys as they come, 4 * (2^M + 258) cycles to sort. Then, on
// list_i, one element a cycle.
module classic_ordering #(
    parameter int M = 12
) (
    input  logic         clk_i,
    input  logic         rst_i,
    input  logic         start_i,          // at any time
    input  logic         key_valid_i,
    input  logic [ 31:0] key_i,
    output logic         key_ready_o,
    output logic         sorted_o,         // waits for list_i
    input  logic         list_i,
    output logic         element_valid_o,
    output logic [M-1:0] element_o,
    output logic         collision_o       // two keys were equal; valid after the last element
);
  typedef enum logic [2:0] {StIdle, StClear, StLoad, StDrain, StOffsets, StDeal, StSorted, StList} state_e;
  typedef struct packed {
    logic [3:0][7:0] key;
    logic [M-1:0]    index;
  } entry_t;

  state_e       state_q;
  logic [M-1:0] step_q;
  logic [  2:0] pass_q;  // the byte being counted; the one below it is being dealt

  logic last_entry, last_bucket, take_key, read;
  assign last_entry = &step_q;
  assign last_bucket = &step_q[7:0];
  assign key_ready_o = state_q == StLoad;
  assign take_key = key_ready_o && key_valid_i;
  assign read = state_q == StDeal || state_q == StList;
  assign sorted_o = state_q == StSorted;

  // An entry is fetched in one cycle, held with its two bytes in the next, and then stored.
  entry_t fetched, entry_q;
  logic fetched_q, listed_q, held_q;
  logic [7:0] bucket_q, next_bucket_q;

  always_ff @(posedge clk_i) begin
    if (rst_i || start_i) begin
      state_q <= rst_i ? StIdle : StClear;
      step_q  <= '0;
      pass_q  <= '0;
    end else begin
      unique case (state_q)
        StClear, StOffsets: begin
          step_q <= last_bucket ? '0 : step_q + 1'b1;
          if (last_bucket) state_q <= state_q == StClear ? StLoad : StDeal;
          if (last_bucket && state_q == StOffsets) pass_q <= pass_q + 1'b1;
        end
        StLoad, StDeal:
        if (take_key || read) begin
          step_q <= step_q + 1'b1;
          if (last_entry) state_q <= StDrain;
        end
        StDrain:  if (!fetched_q) state_q <= pass_q == 4 ? StSorted : StOffsets;
        StSorted: if (list_i) state_q <= StList;
        StList: begin
          step_q <= step_q + 1'b1;
          if (last_entry) state_q <= StIdle;
        end
        default:  ;
      endcase
    end
  end

  always_ff @(posedge clk_i) begin
    fetched_q <= state_q == StDeal;
    listed_q <= state_q == StList && !rst_i;
    held_q <= take_key || fetched_q;
    element_valid_o <= listed_q && !rst_i;
    if (take_key) begin
      entry_q <= '{key: key_i, index: step_q};
      next_bucket_q <= key_i[7:0];
    end else if (fetched_q || listed_q) begin
      entry_q <= fetched;
      bucket_q <= fetched.key[pass_q[1:0]-1'b1];
      next_bucket_q <= fetched.key[pass_q[1:0]];
    end
    if (list_i) collision_o <= 1'b0;
    else if (listed_q && element_valid_o && fetched.key == entry_q.key) collision_o <= 1'b1;
  end

  // The specification reads an index backwards to get a field element.
  assign element_o = {<<{entry_q.index}};

  // Both tables are small enough to be read, raised and written back in one cycle. A count of 2^M wraps to 0,
  // which is harmless: all later buckets are then empty.
  logic [M-1:0] counts[256], offsets[256], total_q;
  logic sweep;
  logic [7:0] count_address, offset_address;
  assign sweep = state_q == StClear || state_q == StOffsets;
  assign count_address = sweep ? step_q[7:0] : next_bucket_q;
  assign offset_address = sweep ? step_q[7:0] : bucket_q;

  always_ff @(posedge clk_i) begin
    if (sweep || held_q) begin
      counts[count_address]   <= sweep ? '0 : counts[count_address] + 1'b1;
      offsets[offset_address] <= sweep ? total_q : offsets[offset_address] + 1'b1;
    end
    total_q <= sweep ? total_q + counts[count_address] : '0;
  end

  // A pass reads one half and writes the other. The sorted list ends in the lower half.
  ram #(
      .Width($bits(entry_t)),
      .Depth(2 << M)
  ) u_entries (
      .clk_i,
      .write_i(held_q),
      .write_address_i({pass_q[0], pass_q == 0 ? entry_q.index : offsets[offset_address]}),
      .write_data_i(entry_q),
      .read_i(read),
      .read_address_i({state_q == StDeal && !pass_q[0], step_q}),
      .read_data_o(fetched)
  );
endmodule
