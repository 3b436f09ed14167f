import styles from './figure.module.css';

/** A `::before` cannot be measured, so an element of the same style takes its place. */
function standInForBefore(element: Element): HTMLElement[] {
  const style = getComputedStyle(element, '::before');
  if (!style.content.startsWith('"')) return [];
  const standIn = document.createElement('span');
  for (const name of style) standIn.style.setProperty(name, style.getPropertyValue(name));
  standIn.textContent = style.content.split('"')[1]!;
  element.prepend(standIn);
  return [standIn];
}

/** Calls `measure` with the figure's scrolling tables at full height. All is put back before the page is painted. */
export function whileLaidOut<Result>(figure: HTMLElement, measure: () => Result): Result {
  const elements = [...figure.querySelectorAll('*:not(svg *)')];
  const scrolled = elements.map((element) => ({ element, top: element.scrollTop })).filter(({ top }) => top > 0);
  const standIns = elements.flatMap(standInForBefore);
  figure.classList.add(styles.tracing!);
  try {
    return measure();
  } finally {
    figure.classList.remove(styles.tracing!);
    for (const standIn of standIns) standIn.remove();
    for (const { element, top } of scrolled) element.scrollTop = top;
  }
}
