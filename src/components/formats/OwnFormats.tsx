import { Pencil, Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { OWN_FORMAT_LIMITS, defineFloat, printApproximate } from '../../engine/formats';
import type { FloatFields } from '../../engine/formats';
import { replaceOwnFormat } from '../../state/own-formats';
import { updateDocument, useStore } from '../../state/store';
import { changeUndoably } from '../../state/undo';
import { Button, Caption, IconButton, LinkButton, Row, Table } from '../ui';
import styles from './formats.module.css';
import { OwnFormatForm, SPECIALS_CHOICES, openForm, useOwnFormatForm } from './OwnFormatForm';
import { showInFormat } from './subject';
import type { Subject } from './subject';

interface OwnRowProps {
  readonly fields: FloatFields;
  readonly subject: Subject;
  readonly onEdit: () => void;
  readonly onRemove: () => void;
}

function OwnRow({ fields, subject, onEdit, onRemove }: OwnRowProps): ReactNode {
  const { name, signed, exponentBits, mantissaBits, bias, specials, max } = defineFloat(fields);
  return (
    <tr data-selected={name === subject.format.name}>
      <th scope="row">
        <LinkButton onClick={() => showInFormat(subject, name)}>{name}</LinkButton>
      </th>
      <td>
        {signed ? 'signed' : 'unsigned'} E{exponentBits}M{mantissaBits}
      </td>
      <td className="number">{bias}</td>
      <td className="number">{printApproximate(max, 6)}</td>
      <td className={styles.wideOnly}>{SPECIALS_CHOICES.find(({ value }) => value === specials)?.label}</td>
      <td className={styles.actions}>
        <IconButton label={`Edit ${name}`} onClick={onEdit}>
          <Pencil aria-hidden />
        </IconButton>
        <IconButton label={`Remove ${name}`} onClick={onRemove}>
          <Trash2 aria-hidden />
        </IconButton>
      </td>
    </tr>
  );
}

/** The float formats that the user has defined, and the form that defines one. */
export function OwnFormats({ subject }: { readonly subject: Subject }): ReactNode {
  const ownFormats = useStore(({ document }) => document.ownFormats);
  const open = useOwnFormatForm((form) => form.open) ?? (ownFormats.length === 0 ? 'new' : 'closed');
  const editing = ownFormats.find((fields) => fields === open);
  const isFull = ownFormats.length >= OWN_FORMAT_LIMITS.count;

  const save = (saved: FloatFields): void => {
    const { document } = useStore.getState();
    updateDocument(editing ? replaceOwnFormat(document, editing.name, saved) : { ownFormats: [...ownFormats, saved] });
    showInFormat(subject, saved.name);
    openForm(undefined);
  };
  const remove = ({ name }: FloatFields): void => {
    // Bits would mean something else in the format that takes its place.
    if (name === subject.format.name) showInFormat(subject, name);
    const { document } = useStore.getState();
    const isBuiltOn = document.views.compare.custom?.element === name;
    const also = isBuiltOn ? ', and the custom block format in Compare that was built on it' : '';
    changeUndoably(replaceOwnFormat(document, name), `Removed ${name}${also}.`);
  };

  return (
    <>
      <Caption>
        A float format of your own joins the list above, All formats and Compare, and travels in the link.
      </Caption>
      {ownFormats.length > 0 && (
        <Table label="Own formats">
          <thead>
            <tr>
              <th scope="col">Name</th>
              <th scope="col">Layout</th>
              <th scope="col" className="number">
                Bias
              </th>
              <th scope="col" className="number">
                Largest
              </th>
              <th scope="col" className={styles.wideOnly}>
                Special values
              </th>
              <th scope="col">
                <span className="visually-hidden">Actions</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {ownFormats.map((fields) => (
              <OwnRow
                key={fields.name}
                fields={fields}
                subject={subject}
                onEdit={() => openForm(fields)}
                onRemove={() => remove(fields)}
              />
            ))}
          </tbody>
        </Table>
      )}
      {editing || (open === 'new' && !isFull) ? (
        <OwnFormatForm
          editing={editing}
          otherNames={ownFormats.filter((fields) => fields !== editing).map(({ name }) => name)}
          onSave={save}
        />
      ) : (
        <Row>
          <Button disabled={isFull} onClick={() => openForm('new')}>
            <Plus aria-hidden />
            New format
          </Button>
          {isFull && <Caption>A document holds at most {OWN_FORMAT_LIMITS.count} formats.</Caption>}
        </Row>
      )}
    </>
  );
}
