const PARAMETER = 'embed';

/** In another page's frame the app is compact, and neither reads nor writes the visitor's saved work. */
export const IS_EMBEDDED = new URLSearchParams(location.search).has(PARAMETER);

export function embedLink(link: string): string {
  return Object.assign(new URL(link), { search: PARAMETER }).href;
}
