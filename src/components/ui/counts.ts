export const printCount = (count: number | bigint): string => count.toLocaleString('en');

export const plural = (count: number, noun: string): string => `${printCount(count)} ${noun}${count === 1 ? '' : 's'}`;
