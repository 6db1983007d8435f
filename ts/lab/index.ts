export { measureDecoder } from './measure.ts';
export { traceDecoder } from './trace.ts';
export type {
  DecoderMeasurement,
  DecoderName,
  DecoderOptions,
  DecoderPass,
  DecoderTrace,
} from './types.ts';
