import { expect, test } from 'vitest';
import { E2M1 } from '../engine/formats';
import { createDocument } from './document';
import { replaceOwnFormat } from './own-formats';

const named = (name) => ({ ...E2M1, name });
const document = createDocument({
  source: '',
  ownFormats: [named('five'), named('five-scaled')],
  views: {
    formats: { format: 'five' },
    compare: { row: 'own:five-scaled', custom: { element: 'five' }, kernel: { element: 'five' } },
  },
});

test('every view follows a format that is renamed', () => {
  expect(replaceOwnFormat(document, 'five', named('six')).views).toMatchObject({
    formats: { format: 'six' },
    compare: { row: 'own:six-scaled', custom: { element: 'six' }, kernel: { element: 'six' } },
  });
});

test('no view names a format that is removed', () => {
  const { ownFormats, views } = replaceOwnFormat(document, 'five');
  expect(ownFormats).toEqual([named('five-scaled')]);
  expect(JSON.stringify(views)).not.toContain('five');
});

test('the views of one format are untouched by a change to another', () => {
  expect(replaceOwnFormat(document, 'five-scaled').views).toEqual(document.views);
});
