import { expect, test } from 'vitest';
import { FLOAT_FORMATS, createEncoder, createRounder, findFormat, roundExact } from '.';
import { POLICIES, probesOf } from './testing';

const INTEGER_FORMATS = ['mxint8', 'i1', 'ui1', 'i4', 'i8', 'ui8', 'i16', 'i32', 'ui32', 'i48', 'i64', 'ui64'].map(
  findFormat,
);

/** What a fast path returns and reports, for one input at a time. */
function observed(create, format, policy) {
  let reason;
  const convert = create(format, policy, (why) => (reason = why));
  return (x) => {
    reason = undefined;
    return [convert(x), reason];
  };
}

const matches = ([result, reason], expected, expectedReason) =>
  Object.is(result, expected) && reason === expectedReason;

test.each([...FLOAT_FORMATS, ...INTEGER_FORMATS])('the fast paths of $name equal the exact core', (format) => {
  const probes = probesOf(format);
  const wrong = POLICIES.flatMap((policy) => {
    const [round, encode] = [observed(createRounder, format, policy), observed(createEncoder, format, policy)];
    return probes
      .filter((x) => {
        const { value, code, undefinedBecause } = roundExact(format, x, policy);
        const encodes = format.bits > 32 || matches(encode(x), Number(code), undefinedBecause);
        return !encodes || !matches(round(x), value, undefinedBecause);
      })
      .map((x) => ({ x, ...policy }));
  });
  expect(wrong).toEqual([]);
});
