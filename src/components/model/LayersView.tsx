import { memo, useEffect, useRef, useState } from 'react';
import type { ReactNode } from 'react';
import type { LayerSummary, LayerTable, Role } from '../../engine/api';
import {
  EMPTY_PLAN,
  ROLES,
  describeLayer,
  formatsIn,
  printBytes,
  printLayerShape,
  withFormats,
} from '../../engine/api/constants';
import { select, updateDocument, useStore } from '../../state/store';
import type { Run } from '../../state/store';
import { changeUndoably } from '../../state/undo';
import { printAmount } from '../charts/figures';
import { Button, Caption, LinkButton, Row, Segmented, Table, TextField, plural, scrollWithin } from '../ui';
import { FormatSelect } from '../data/FormatSelect';
import styles from './model.module.css';
import { ModelGraph } from './ModelGraph';
import { PlanFigures } from './PlanFigures';
import { chooseLayer, matches, useChosenLayer } from './work';

const [AS_IS, MIXED] = ['as is', 'mixed'];
const TITLES = { weights: 'Weights', activations: 'Activations' };

/** For all layers, the format becomes the plan's own, which layers that are added later take too. */
function setFormat(
  layers: readonly LayerSummary[],
  chosen: readonly LayerSummary[],
  role: Role,
  format: string | null,
): void {
  const { plan, ownFormats } = useStore.getState().document;
  const isAll = chosen.length === layers.length;
  const kept = (plan?.ownFormats ?? []).filter(({ name }) => !ownFormats.some((own) => own.name === name));
  const base = {
    ...(plan ?? EMPTY_PLAN),
    ...(isAll && { [role]: format }),
    ...(/^(?:own|custom)/.test(format ?? '') && { ownFormats: [...ownFormats, ...kept] }),
  };
  const next = withFormats(
    base,
    layers,
    chosen.map(({ layer }) => layer),
    { [role]: format },
  );
  const wasMixed = new Set(chosen.map(({ formats }) => formats[role])).size > 1;
  if (wasMixed)
    changeUndoably({ plan: next }, `Replaced the formats of the ${role} in ${plural(chosen.length, 'layer')}.`);
  else updateDocument({ plan: next });
}

function PlanControls({
  layers,
  scopes,
}: {
  readonly layers: readonly LayerSummary[];
  readonly scopes: Readonly<Record<string, readonly LayerSummary[]>>;
}): ReactNode {
  const [wanted, setScope] = useState('all');
  const scope = wanted in scopes ? wanted : 'all';
  const chosen = scopes[scope]!.filter(({ quantizedAs }) => quantizedAs === null);
  const hasPlan = useStore(({ document: { plan } }) => formatsIn(plan).length > 0);
  const labelOf = (name: string): string =>
    name === 'all' ? 'All layers' : name === 'found' ? `The ${scopes[name]!.length} found` : scopes[name]![0]!.layer;
  return (
    <Row>
      <Segmented
        label="Set the formats of"
        hideLabel
        value={scope}
        choices={Object.keys(scopes).map((value) => ({ value, label: labelOf(value) }))}
        onChange={setScope}
      />
      {ROLES.map((role) => {
        const having = chosen.filter(({ factors }) => factors.some((factor) => factor.role === role));
        const formats = [...new Set(having.map((layer) => layer.formats[role] ?? AS_IS))];
        const value = formats.length > 1 ? MIXED : formats[0];
        const leading = [...new Set([AS_IS, ...(value === MIXED ? [MIXED] : [])])].map((word) => ({
          value: word,
          label: word,
        }));
        const onChange = (format: string): void => {
          if (format !== MIXED)
            setFormat(
              layers.filter(({ quantizedAs }) => quantizedAs === null),
              chosen,
              role,
              format === AS_IS ? null : format,
            );
        };
        return (
          value !== undefined && (
            <FormatSelect key={role} label={TITLES[role]} value={value} leading={leading} onChange={onChange} />
          )
        );
      })}
      {hasPlan && (
        <Button small variant="quiet" onClick={() => changeUndoably({ plan: null }, 'Removed the plan.')}>
          Clear
        </Button>
      )}
    </Row>
  );
}

function openOperand(valueId: string): void {
  select({ valueId, element: 0 });
  updateDocument({ panel: 'values' });
}

function FormatCell({
  layer: { factors, formats, quantizedAs },
  role,
}: {
  readonly layer: LayerSummary;
  readonly role: Role;
}): ReactNode {
  const factor = factors.find((each) => each.role === role);
  const text = formats[role]?.replace(/\/tosa$/, '') ?? factor?.storedAs;
  if (!factor?.readId || quantizedAs !== null) return <td className="muted">{text}</td>;
  return (
    <td>
      <LinkButton title={`Show the ${role} in Values`} onClick={() => openOperand(factor.readId!)}>
        {text}
      </LinkButton>
    </td>
  );
}

const LayerRow = memo(function LayerRow({
  layer,
  isChosen,
}: {
  readonly layer: LayerSummary;
  readonly isChosen: boolean;
}): ReactNode {
  const { name, op, factors, shape, size, plannedSize, multiplyAdds } = layer;
  return (
    <tr data-selected={isChosen}>
      <th scope="row">
        <button
          type="button"
          className={styles.layer}
          aria-label={describeLayer(layer)}
          aria-pressed={isChosen}
          title={name ?? undefined}
          onClick={() => chooseLayer(layer)}
        >
          <code>{layer.layer}</code> <span className="muted">{name}</span>
        </button>
      </th>
      {ROLES.map((role) => (
        <FormatCell key={role} layer={layer} role={role} />
      ))}
      <td className="number">{size.weights > 0 ? printBytes(plannedSize.bytes) : 'none'}</td>
      <td className="number">{multiplyAdds === null ? '?' : printAmount(multiplyAdds)}</td>
      <td>{op}</td>
      <td>
        {factors.map((factor) => printLayerShape(factor.shape)).join(' by ')} → {printLayerShape(shape)}
      </td>
    </tr>
  );
});

export function LayersView({ run, table }: { readonly run: Run; readonly table: LayerTable }): ReactNode {
  const { layers } = table;
  const [search, setSearch] = useState('');
  const chosen = useChosenLayer(layers);
  const found = layers.filter(({ layer, name, op }) => matches(search, layer, name, op));
  const body = useRef<HTMLTableSectionElement>(null);
  useEffect(() => {
    const row = chosen && body.current?.querySelector('[data-selected=true] > th');
    if (row) scrollWithin(row.closest('section')!, row);
  }, [chosen]);
  const isFiltered = found.length > 0 && found.length < layers.length;
  return (
    <>
      {table.refusal === null && (
        <>
          <PlanControls
            layers={layers}
            scopes={{ all: layers, ...(isFiltered && { found }), ...(chosen && { chosen: [chosen] }) }}
          />
          <PlanFigures table={table} />
        </>
      )}
      <div className={styles.beside}>
        <div className={styles.stack}>
          <Row>
            <TextField
              label="Find a layer or an op"
              hideLabel
              type="search"
              placeholder="Find"
              width={16}
              value={search}
              onChange={setSearch}
            />
            <Caption>
              {found.length < layers.length && `${found.length} of `}
              {plural(layers.length, 'layer')}
            </Caption>
          </Row>
          <Table label="Layers" maxHeight="24rem">
            <thead>
              <tr>
                {['Layer', 'Weights', 'Activations', 'Size', 'Multiply-adds', 'Op', 'Shapes'].map((title, i) => (
                  <th key={title} scope="col" className={i === 3 || i === 4 ? 'number' : undefined}>
                    {title}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody ref={body}>
              {found.map((layer) => (
                <LayerRow key={layer.layer} layer={layer} isChosen={layer === chosen} />
              ))}
            </tbody>
          </Table>
        </div>
        <ModelGraph run={run} layers={layers} chosen={chosen} search={search} />
      </div>
    </>
  );
}
