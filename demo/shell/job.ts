import { useEffect, useRef, useState } from 'preact/hooks';
import type { CallOptions } from './calls.ts';

export interface JobState<Result, Progress> {
  running?: boolean;
  cancelled?: boolean;
  progress?: Progress;
  result?: Result;
  error?: string;
}

export interface Job<Result, Progress> extends JobState<Result, Progress> {
  /** Replaces the job that is running. With `keep`, the last result stays until there is a new one. */
  start(
    work: (options: Required<CallOptions<Progress>>) => Promise<Result>,
    options?: { keep: boolean },
  ): void;
  /** Stops the job, and keeps its last progress. */
  cancel(): void;
  /** Stops the job, and forgets all about it. */
  clear(): void;
}

/** One piece of background work at a time, as state of a view. A replaced job can never show its result. */
export function useJob<Result, Progress = never>(): Job<Result, Progress> {
  const [state, setState] = useState<JobState<Result, Progress>>({});
  const current = useRef<AbortController | undefined>(undefined);
  const stop = () => current.current?.abort();
  useEffect(() => stop, []);

  return {
    ...state,
    start(work, options) {
      stop();
      current.current = new AbortController();
      const { signal } = current.current;
      const update = (change: JobState<Result, Progress>) => {
        if (!signal.aborted) setState((old) => ({ ...old, ...change }));
      };
      setState((old) => ({ running: true, result: options?.keep ? old.result : undefined }));
      work({ signal, onProgress: (progress) => update({ progress }) }).then(
        (result) => update({ running: false, result }),
        (error: Error) => update({ running: false, result: undefined, error: error.message }),
      );
    },
    cancel() {
      stop();
      setState((old) => (old.running ? { ...old, running: false, cancelled: true } : old));
    },
    clear() {
      stop();
      setState({});
    },
  };
}
