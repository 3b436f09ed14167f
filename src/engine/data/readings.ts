// Where data can be read in two ways, the user's word decides. Without it, one way is taken and the other is named.

/** Each question with its two answers. An answer is also the word that chooses it on the command line. */
export const READINGS = {
  content: ['text', 'raw'],
  firstRow: ['header', 'no-header'],
  comma: ['separator-comma', 'decimal-comma'],
  radix: ['decimal', 'hex'],
  meaning: ['values', 'codes'],
  scales: ['decoded', 'stored'],
} as const;

export type Question = keyof typeof READINGS;
export type DataReading = (typeof READINGS)[Question][number];

const PAIRS: readonly (readonly DataReading[])[] = Object.values(READINGS);

export const isReading = (word: string): word is DataReading => PAIRS.flat().some((reading) => reading === word);

export const otherReading = (reading: DataReading): DataReading =>
  PAIRS.find((pair) => pair.includes(reading))!.find((answer) => answer !== reading)!;

/** What the data is for, which often settles how it is meant. */
export interface Expected {
  readonly format?: string;
  readonly count?: number;
  /** Whole numbers that could be codes of `format` are taken as codes, as a kernel's output usually is. */
  readonly prefersCodes?: boolean;
  /** The data will be ranked as numbers, which codes without their scales never are unless the user says so. */
  readonly asNumbers?: boolean;
}

/** A question that neither the user nor the data settled. */
export interface Doubt {
  readonly taken: DataReading;
  /** Says what was taken, and then what the other reading would be. */
  readonly note: string;
}

/** What one read was told, and what it has to tell. */
export class Remarks {
  readonly notes: string[] = [];
  readonly doubts: Doubt[] = [];

  constructor(readonly readings: readonly DataReading[] = []) {}

  chosen(question: Question): DataReading | undefined {
    return READINGS[question].find((answer) => this.readings.includes(answer));
  }

  /** The user's answer, or else the likelier one, with a doubt on record. */
  decide(likelier: DataReading, note: string): DataReading {
    if (this.readings.includes(otherReading(likelier))) return otherReading(likelier);
    if (!this.readings.includes(likelier)) this.doubts.push({ taken: likelier, note });
    return likelier;
  }
}
