import { useCallback, useState } from 'react';
import type { RefCallback } from 'react';
import { useTypeScale } from '../../state/presenting';

/** The inner size of an element, in pixels; zero until it is laid out. */
export function useSize(): [ref: RefCallback<HTMLElement>, width: number, height: number] {
  const [width, setWidth] = useState(0);
  const [height, setHeight] = useState(0);
  const ref = useCallback((element: HTMLElement) => {
    const measure = (): void => {
      setWidth(element.clientWidth);
      setHeight(element.clientHeight);
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  return [ref, width, height];
}

/** The width that a `Drawing` takes to fill an element. */
export function useDrawingWidth(): [ref: RefCallback<HTMLElement>, width: number] {
  const [ref, width] = useSize();
  return [ref, Math.floor(width / useTypeScale())];
}
