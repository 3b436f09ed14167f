import type { ReactNode } from 'react';
import { describeRule, printApproximate, printHex, printStored, roundExact, roundingError } from '../../engine/formats';
import type { Format, RoundingPolicy } from '../../engine/formats';
import { BitString } from '../bits/BitString';
import { Badge, Caption, LinkButton, Table, Term } from '../ui';
import { printError } from './error-text';
import styles from './formats.module.css';
import { NameKey } from './NameKey';
import { showInFormat } from './subject';
import type { Subject } from './subject';

const WIDEST_IN_BINARY = 16;

interface Rounding {
  readonly subject: Subject;
  readonly policy: RoundingPolicy;
}

function FormatRow({ format, subject, policy }: Rounding & { readonly format: Format }): ReactNode {
  const { code, rule, undefinedBecause } = roundExact(format, subject.exact, policy);
  const error = roundingError(format, code, subject.exact);
  const { label, sentence } = describeRule(format, rule);
  return (
    <tr data-selected={format === subject.format}>
      <th scope="row">
        <LinkButton aria-current={format === subject.format} onClick={() => showInFormat(subject, format.name)}>
          {format.name}
        </LinkButton>
      </th>
      <td className="number">
        {undefinedBecause !== undefined && <Badge tone="warning">undefined</Badge>} {printStored(format, code)}
      </td>
      <td>
        {format.bits <= WIDEST_IN_BINARY ? (
          <BitString format={format} code={code} />
        ) : (
          <code>{printHex(format, code)}</code>
        )}
      </td>
      <td className="number">{printError(error?.relative)}</td>
      <td className="number">{printError(error?.ulps)}</td>
      <td title={undefinedBecause ?? sentence}>{label}</td>
    </tr>
  );
}

/** One number rounded into every format. */
export function AllFormats({ formats, ...rounding }: Rounding & { readonly formats: readonly Format[] }): ReactNode {
  return (
    <div className={styles.allFormats}>
      <Caption>
        <code>{printApproximate(rounding.subject.exact, 21)}</code> rounded once into each format. Choose one to see
        why. <NameKey />
      </Caption>
      <Table label="The number in all formats">
        <thead>
          <tr>
            <th scope="col">Format</th>
            <th scope="col" className="number">
              Stored
            </th>
            <th scope="col">Bits</th>
            <th scope="col" className="number">
              Rel. error
            </th>
            <th scope="col" className="number">
              In <Term name="ULP" />
            </th>
            <th scope="col">Rule</th>
          </tr>
        </thead>
        <tbody>
          {formats.map((format) => (
            <FormatRow key={format.name} format={format} {...rounding} />
          ))}
        </tbody>
      </Table>
    </div>
  );
}
