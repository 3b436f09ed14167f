import { useMemo } from 'react';

/** A copy of JSON data that stays the same object for as long as its content does. */
export function useByContent<Data>(data: Data): Data {
  const json = JSON.stringify({ data });
  return useMemo(() => (JSON.parse(json) as { data: Data }).data, [json]);
}
