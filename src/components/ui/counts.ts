const COUNTS = new Intl.NumberFormat('en');

export const printCount = (count: number | bigint): string => COUNTS.format(count);

export const plural = (count: number, noun: string): string => `${printCount(count)} ${noun}${count === 1 ? '' : 's'}`;
