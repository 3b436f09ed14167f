import type { Target, TargetReport } from '../../engine/api';

export const listTarget = ({ version, level, profiles, extensions }: Target): string =>
  [version, ...(level === 'none' ? ['level none'] : []), ...profiles, ...extensions].join(', ');

export const subjectOf = ({ split }: TargetReport): string =>
  !split ? 'this program' : split.range ? 'this piece' : 'this file';
