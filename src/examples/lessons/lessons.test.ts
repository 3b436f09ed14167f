import { describe, expect, it } from 'vitest';
import { Session, inspect } from '../../engine/api';
import { findFormat, printHex, readTyped, roundExact } from '../../engine/formats';
import { createDocument, documentSchema } from '../../state/document';
import { readFragment } from '../../state/link/fragment';
import { DIGITS_DATA } from '../digits/testing';
import { LESSONS, seedOf } from './catalog';
import { probesOf } from './probes';

const CITATION = /\[llvm-project \w+ \d+\]\(https:[^)]*\)/g;
/** Bit fields, a hex code, a power, a decimal or NaN, but not the digits in a name such as f32. */
const NUMBER = /(?<![\w.]|[a-z]-|llvm-\d+-)(?:[01]+(?: [01]+)+\b|0x[\dA-F]+|-?\d+(?:\.\d+)?(?:\^-?\d+)?|NaN)/g;
const NUMBER_WORD =
  /\b(three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(twen|thir|for|fif)ty|hundred|thousand)\b/i;

const numbersIn = (text) => text.replace(CITATION, '').match(NUMBER) ?? [];
const unchecked = (text, known) => numbersIn(text).filter((number) => !known.includes(number));

function readQuoted(quoted) {
  if (quoted === 'infinity') return Infinity;
  return quoted.startsWith('2^') ? 2 ** Number(quoted.slice(2)) : Number(quoted);
}

it('finds the numbers of a text', () => {
  const text =
    'In f32 and E4M3, `0 1001 101` or 0x4D is 6.5, not -13, 2^-9 or NaN: 30% of 4-bit codes in llvm-2026-07.';
  expect(numbersIn(text)).toEqual(['0 1001 101', '0x4D', '6.5', '-13', '2^-9', 'NaN', '30', '4']);
});

describe.each(LESSONS)('$id', (lesson) => {
  it('is a document that can be saved and shared', () => {
    const document = createDocument(seedOf(lesson));
    expect(documentSchema.parse(document)).toEqual(document);
  });

  it.each(lesson.steps.map((step, index) => [index + 1, step]))(
    'step %i says what the engine computes',
    async (number, step) => {
      const scene = await readFragment(`#lesson=${lesson.id}&step=${number}`);
      const { problems } = inspect(scene);
      if (step.isRefused) expect(problems).not.toEqual([]);
      else expect(problems).toEqual([]);

      const { report, argumentSettings } = new Session(
        { ...scene, functionId: scene.selection.functionId },
        DIGITS_DATA,
      );
      expect(argumentSettings).toEqual(scene.inputs.arguments);
      if (!step.isRefused) {
        expect(report.status).toBe('returned');
        expect(report.values.map(({ id }) => id)).toContain(scene.selection.valueId);
      }

      const probes = probesOf(scene, DIGITS_DATA);
      const figures = step.figures(probes);
      const text = [step.title, step.notes, step.prompt, step.answer].join('\n');
      expect(figures).not.toEqual([]);
      for (const [quoted, computed] of figures) {
        expect(text).toContain(quoted);
        expect.soft(computed, quoted).toBe(typeof computed === 'number' ? readQuoted(quoted) : quoted);
      }

      const checked = figures.flatMap(([quoted]) => numbersIn(quoted));
      const given = numbersIn(step.source).flatMap((literal) => [literal, literal.replace(/\.0$/, '')]);
      expect.soft(unchecked(step.answer, checked)).toEqual([]);
      expect.soft(unchecked(text, [...checked, ...given])).toEqual([]);
      expect(step.answer).not.toMatch(NUMBER_WORD);

      if (scene.panel === 'formats') {
        const view = scene.views.formats;
        const format = findFormat(view.format);
        const typed = readTyped(format, view.number);
        const { code } =
          typed.kind === 'bits'
            ? typed
            : roundExact(format, typed.value, { mode: view.rounding, saturate: view.saturate });
        expect(probes.stored(), 'the panel shows what the program computes').toMatchObject({
          format,
          hex: printHex(format, code),
        });
      }
    },
  );
});

it('keeps every published id, with its steps', () => {
  expect(Object.fromEntries(LESSONS.map(({ id, steps }) => [id, steps.length]))).toMatchObject({
    'float-anatomy': 4,
    subnormals: 4,
    'ties-to-even': 4,
    'e4m3-overflow': 4,
    'fn-and-fnuz': 4,
    'double-rounding': 3,
    'checking-a-rewrite': 4,
    e8m0: 4,
    'block-scales': 4,
    'scale-rules': 4,
    'mxfp4-and-nvfp4': 4,
    accumulators: 4,
    'chip-sums': 4,
    'scale-readings': 4,
    'block-scaled-resize': 4,
    targets: 4,
  });
});
