// A design as one flat module of plain Verilog, for tools that do not read its SystemVerilog.
import { readFileSync } from 'node:fs';
import { execute } from '../execute.ts';
import { inScratch } from '../scratch.ts';
import { tool } from '../toolchain/index.ts';
import { type Design, readDesign } from './sources.ts';

// Memories get whole-word writes and their read registers, so that block RAM is inferred again. The passes
// after that lower the cells that Verilog has no operator for.
const LOWER = 'proc -norom; opt -keepdc; memory -nomap; bwmuxmap; bmuxmap; demuxmap; opt_clean';

export function toVerilog(design: Design, name: string): Promise<string> {
  return inScratch(async (folder) => {
    const script = `${readDesign(design)}; ${LOWER}; rename -top ${name}; write_verilog -noattr ${folder}/flat.v`;
    await execute(tool('yosys', 'synthesis'), ['-qq', '-p', script]);
    const settings = Object.entries(design.parameters).map((pair) => pair.join('='));
    const header = `// codekem's ${design.top} with ${settings.join(' ')}. MIT licence.\n`;
    return header + readFileSync(`${folder}/flat.v`, 'utf8');
  });
}
