import type { Design } from './sources.ts';

/** A core behind the AXI4-Lite wrapper. Each core's module has such a top in hw/rtl/axil. */
export const wrapped = ({ top, parameters }: Design): Design => ({ top: `${top}_axil`, parameters });
