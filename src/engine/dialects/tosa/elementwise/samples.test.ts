import { expect, test } from 'vitest';
import { errorsOf, resultsOf } from '../../../api/testing';
import { RELEASE_IDS, sampleProgram } from '../../../opdef';
import { RELEASES } from '../../../releases';
import { supportRows } from '../../../target';
import { ELEMENTWISE_OPS } from '.';

test.each(RELEASE_IDS)(
  'in %s, every supported type has a sample that validates and runs with defined results',
  (id) => {
    const release = RELEASES[id];
    const rows = supportRows(release);
    const flags = ['-tosa-attach-target=specification_version=1.1.draft profiles=pro_int,pro_fp', '-tosa-validate'];
    for (const definition of ELEMENTWISE_OPS.filter(({ name }) => release.ops.has(name))) {
      for (const types of [[], ...rows.filter(({ op }) => op === definition.name).map((row) => row.types)]) {
        const source = sampleProgram(definition, types);
        expect.soft(errorsOf(source, id, ...flags), source).toEqual([]);
        expect
          .soft(
            resultsOf(source, { release: id }).flatMap((result) => result.undefined ?? []),
            source,
          )
          .toEqual([]);
      }
    }
  },
  60_000,
);
