export interface Suggestion {
  readonly kind: 'op' | 'value' | 'type' | 'attribute' | 'case' | 'symbol';
  readonly label: string;
  /** With `${1:placeholders}`; the label, if absent. */
  readonly snippet?: string;
  readonly detail?: string;
  readonly documentation?: string;
  /** Lines to put above the cursor's. */
  readonly linesAbove?: readonly string[];
}
