import type { RefObject } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';

/** An element's width, which is 0 until it has been laid out. */
export function useWidth<Kind extends HTMLElement>(): [RefObject<Kind | null>, number] {
  const ref = useRef<Kind>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const element = ref.current as Kind;
    const measure = () => setWidth(element.clientWidth);
    // Drawing at the new width changes the height, which an observer must not do within its own turn.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  return [ref, width];
}

/** What a lazy load gives, once it has. The last value stays until there is one for a new key. */
export function useLoaded<Key, Value>(key: Key, load: (key: Key) => Promise<Value>) {
  const [state, setState] = useState<{ key?: Key; value?: Value; error?: string }>({});
  useEffect(() => {
    let isWanted = true;
    load(key).then(
      (value) => isWanted && setState({ key, value }),
      (error: Error) => isWanted && setState({ error: `A part of the page did not load. ${error.message}` }),
    );
    return () => {
      isWanted = false;
    };
  }, [key, load]);
  return state;
}
