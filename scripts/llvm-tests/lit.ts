// The commands of a lit test. They are only read, and never given to a shell.

/** Each RUN line, with its continuations joined and its DEFINEs filled in. */
export function runLines(text: string): string[] {
  const joined = text.replace(/\\\r?\n\s*\/\/ *(?:RUN|DEFINE|REDEFINE):/g, ' ');
  const definitions = new Map<string, string>();
  const expand = (line: string): string =>
    line.replace(/%\{\w+\}/g, (name) => (definitions.has(name) ? expand(definitions.get(name)!) : name));
  return [...joined.matchAll(/\/\/ *(RUN|DEFINE|REDEFINE): *(.*)/g)].flatMap(([, kind, line]) => {
    if (kind === 'RUN') return expand(line!);
    const [, name, value] = /^(\S+) *= *(.*)/.exec(line!)!;
    definitions.set(name!, value!);
    return [];
  });
}
