// Enough of SystemVerilog's syntax to colour it.

export interface Token {
  readonly text: string;
  readonly kind?: 'comment' | 'keyword' | 'number';
}

const KEYWORDS = `always_comb always_ff assign automatic begin case default else end endcase endfunction endmodule
  endpackage enum for function genvar if import include input inside int localparam logic module output package
  packed parameter posedge return signed struct typedef unique unsigned while`;

const TOKEN = new RegExp(
  String.raw`(\/\/.*)|(\b(?:${KEYWORDS.split(/\s+/).join('|')})\b)|(\d*'[bdh][\da-fA-F_]+|'[01]\b|\b\d+\b)`,
);

const KINDS = [undefined, 'comment', 'keyword', 'number'] as const;

export function tokenize(line: string): Token[] {
  // Splitting gives the text before a match, and then its three groups, of which two are undefined.
  return line.split(TOKEN).flatMap((text, i) => (text ? [{ text, kind: KINDS[i % KINDS.length] }] : []));
}
