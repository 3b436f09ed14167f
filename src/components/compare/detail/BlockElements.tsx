import type { ReactNode } from 'react';
import type { RowView } from '../../../engine/api';
import { LossMark } from '../../blocks/LossMark';
import { printFigure } from '../../charts/figures';
import { Caption, Section, Table, plural, printCount } from '../../ui';
import { printScale } from './ScaleGrid';

const DIGITS = 6;

export function BlockElements({ view }: { readonly view: RowView }): ReactNode {
  const { block, worstBlock, isRotated, scaleType, tensorScale } = view;
  const { elements } = block;
  const isScaled = scaleType !== undefined || tensorScale !== undefined;
  const facts = [
    `Largest magnitude ${printFigure(block.largest, DIGITS)}`,
    scaleType && `block scale ${printScale(block.scale)} (${block.scaleCode})`,
    tensorScale !== undefined && `tensor scale ${printFigure(tensorScale, DIGITS)}`,
    block.padding > 0 && `padded with ${plural(block.padding, 'zero')}`,
    block.zeroPoint !== undefined && `zero point ${block.zeroPoint}`,
    block.minimum !== undefined && `minimum ${printFigure(block.minimum, DIGITS)}`,
    block.count > elements.length && `the first ${elements.length} of its ${printCount(block.count)} values are listed`,
  ];
  return (
    <Section
      title={`${scaleType ? 'Block' : 'Run'} ${printCount(block.block)}${block.block === worstBlock ? ', the worst' : ''}`}
    >
      <Caption>{facts.filter(Boolean).join(', ')}.</Caption>
      <Table label="Values of the open block" maxHeight="18rem">
        <thead>
          <tr>
            <th scope="col">Index</th>
            {[
              'Original',
              ...(isRotated ? ['Rotated'] : []),
              ...(isScaled ? ['÷ scale'] : []),
              'Code',
              'Reconstructed',
              'Error',
            ].map((title) => (
              <th key={title} scope="col" className="number">
                {title}
              </th>
            ))}
            <th scope="col">Note</th>
          </tr>
        </thead>
        <tbody>
          {elements.map(({ coordinates, original, rotated, scaled, code, reconstructed, fate }, position) => (
            <tr key={position}>
              <th scope="row">[{coordinates.join(', ')}]</th>
              <td className="number">{printFigure(original, DIGITS)}</td>
              {isRotated && <td className="number">{printFigure(rotated, DIGITS)}</td>}
              {isScaled && <td className="number">{printFigure(scaled, DIGITS)}</td>}
              <td className="number">{code ?? 'any'}</td>
              <td className="number">{printFigure(reconstructed, DIGITS)}</td>
              <td className="number">{printFigure(reconstructed - original, 3)}</td>
              <td>
                {fate && (
                  <>
                    <LossMark loss={fate} /> {fate}
                  </>
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </Table>
    </Section>
  );
}
