import type { ReactNode } from 'react';
import type { LayerSummary, SweepCell } from '../../engine/api';
import { describeQuality, printBytes, printDecibels } from '../../engine/api/constants';
import { cellKey } from '../../state/model';
import { useTheme } from '../../state/theme';
import { Figure } from '../export/Figure';
import { HeatLegend, sequentialScale, shadeOf } from '../heat';
import { Table } from '../ui';
import styles from './model.module.css';

interface SweepMapProps {
  readonly layers: readonly LayerSummary[];
  readonly formats: readonly string[];
  readonly cells: readonly SweepCell[];
  readonly open?: string;
  readonly onOpen?: (layer: LayerSummary, format: string) => void;
}

export function SweepMap({ layers, formats, cells, open, onOpen }: SweepMapProps): ReactNode {
  const theme = useTheme();
  const byKey = new Map(cells.map((cell) => [cellKey(cell.layer, cell.format), cell]));
  const finite = cells.map(({ qsnr }) => qsnr).filter(Number.isFinite);
  const [low, high] = finite.length > 0 ? [Math.floor(Math.min(...finite)), Math.ceil(Math.max(...finite))] : [0, 0];
  // The most harm gets the strongest colour.
  const scale = sequentialScale(-high, -low);
  const drawCell = (layer: LayerSummary, format: string): ReactNode => {
    const key = cellKey(layer.layer, format);
    const cell = byKey.get(key);
    if (!cell) return <td key={format} aria-label="not computed" />;
    const { fill, ink } = shadeOf(scale, theme, -cell.qsnr);
    return (
      <td key={format} className={styles.cell} style={{ background: fill, color: ink }}>
        <button
          type="button"
          disabled={!onOpen}
          aria-pressed={key === open}
          aria-label={`${layer.layer} in ${format}: ${printDecibels(cell.qsnr)}`}
          title={describeQuality(cell)}
          onClick={() => onOpen?.(layer, format)}
        >
          <span>{printDecibels(cell.qsnr)}</span>
        </button>
      </td>
    );
  };
  return (
    <Figure title="QSNR of the results with one layer narrowed">
      {finite.length > 0 && (
        <div>
          <HeatLegend scale={scale} title="QSNR of the results, dB" printTick={(tick) => String(0 - tick)} />
        </div>
      )}
      <Table label="Sweep" maxHeight="24rem">
        <thead>
          <tr>
            <th scope="col">This layer alone</th>
            <th scope="col" className="number">
              Weights
            </th>
            {formats.map((format) => (
              <th key={format} scope="col" className="number">
                {format}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {layers.map((layer) => (
            <tr key={layer.layer}>
              <th scope="row" className={styles.layer} title={layer.name ?? undefined}>
                <code>{layer.layer}</code> <span className="muted">{layer.name}</span>
              </th>
              <td className="number">{printBytes(layer.size.bytes)}</td>
              {formats.map((format) => drawCell(layer, format))}
            </tr>
          ))}
        </tbody>
      </Table>
    </Figure>
  );
}
