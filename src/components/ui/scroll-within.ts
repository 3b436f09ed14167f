/** Brings an element into a scrolling area's view, clear of sticky headers. Unlike scrollIntoView, it moves nothing else. */
export function scrollWithin(area: Element, element: Element): void {
  const [box, view] = [element.getBoundingClientRect(), area.getBoundingClientRect()];
  if (box.top < view.top + box.height || box.bottom > view.bottom)
    area.scrollTop += box.top - view.top - view.height / 2;
  if (box.left < view.left + box.width / 2 || box.right > view.right)
    area.scrollLeft += box.left - view.left - view.width / 2;
}
