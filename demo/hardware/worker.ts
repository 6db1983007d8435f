// Holds the page's one simulation.
import { answer, breathe, type Task } from '../shell/calls.ts';
import type { Course, Query, Setup, Window } from './engine/messages.ts';
import { type Pause, Session } from './engine/session.ts';

let session: Session;

function pauseFor<Progress>({ report, signal }: Task<Progress>): Pause<Progress> {
  return (progress) => {
    report(progress);
    return breathe(signal);
  };
}

const handlers = {
  async open(setup: Setup, { signal }: Task) {
    const opened = await Session.open(setup);
    await breathe(signal);
    session = opened;
    return session.outline;
  },
  explore: (_: undefined, task: Task<Course[]>) => session.explore(pauseFor(task)),
  frame: (query: Query) => session.frame(query),
  find: ({ event, after }: { event: string; after: number }, task: Task<number>) =>
    session.find(event, after, pauseFor(task)),
  trace: (window: Window, { signal, report }: Task<number>) =>
    session.trace({ ...window, signal, onProgress: report }),
};

export type Handlers = typeof handlers;

answer(handlers);
