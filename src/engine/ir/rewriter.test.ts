import { expect, test } from 'vitest';
import { Rewriter, childOps, lookUpSymbol, walk } from '.';
import { errorsOf } from '../api/testing';
import { RELEASES } from '../releases';
import { parseModule, printModule } from '../syntax';

const release = RELEASES['llvm-22'];
const parse = (source) => parseModule(source, { start: 0, end: source.length }, release).module;

test('inserts ops under fresh names, and follows a chain of replacements into regions', () => {
  const T = 'tensor<2xf32>';
  const module = parse(`func.func @f(%size: ${T}, %c: tensor<i1>) -> ${T} {
  %a = tosa.identity %size : (${T}) -> ${T}
  %b = tosa.identity %a : (${T}) -> ${T}
  %r = tosa.cond_if %c : tensor<i1> -> ${T} {
    %e = tosa.exp %b : (${T}) -> ${T}
    tosa.yield %e : ${T}
  } else {
    tosa.yield %b : ${T}
  }
  return %r : ${T}
}`);
  const rewriter = new Rewriter(module);
  walk(module, (op) => {
    if (op.name === 'tosa.identity') rewriter.replace(op, op.operands);
    if (op.name !== 'tosa.exp') return;
    const results = [{ name: rewriter.freshName('size'), type: op.results[0].type }];
    op.operands = rewriter.insertBefore(op, 'tosa.abs', { operands: op.operands, results }).results;
  });
  rewriter.commit();
  const text = printModule(module, { ...release, keepNames: true });
  expect(text).toMatch(/%size_0 = tosa.abs %size .*\n +%e = tosa.exp %size_0 .*tosa.yield %size :/s);
  expect(text).not.toContain('identity');
  expect(errorsOf(text, release.id)).toEqual([]);
});

test('keeps the symbol table up to date', () => {
  const module = parse('func.func private @f()\nfunc.func private @g()');
  const [f, g] = childOps(module);
  expect(lookUpSymbol(g, 'f')).toBe(f);
  const rewriter = new Rewriter(module);
  const attributes = { ...Object.fromEntries(f.attributes), sym_name: { kind: 'string', value: 'h' } };
  const renamed = rewriter.insertBefore(f, f.name, { attributes });
  rewriter.replace(f, []);
  rewriter.commit();
  expect([lookUpSymbol(g, 'f'), lookUpSymbol(g, 'h')]).toEqual([undefined, renamed]);
});
