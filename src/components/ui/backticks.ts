/** A Markdown fence, at least `least` long, that no run of backticks in the text can close. */
export function backticksPast(text: string, least: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}
