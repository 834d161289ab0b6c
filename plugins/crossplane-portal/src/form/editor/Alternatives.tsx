import type {
  Alternative,
  JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { sameValue } from '@crossplane-portal/plugin-crossplane-portal-common';
import { useRef, useState } from 'react';
import { RadioInput } from '../inputs';
import { LabelledInput } from '../LabelledInput';
import { useT } from '../../translation';
import { useEditor, useEditorState, type FieldProps } from './context';
import { Member } from './Members';

/** An object's `oneOf`: the choice, then the fields of what was chosen. */
export function Alternatives(
  props: FieldProps & { alternatives: Alternative[] },
) {
  const { field, path, locked, alternatives } = props;
  const t = useT();
  const editor = useEditor();
  const read = (key: string) => editor.read([...path, key]);
  const members = field
    .children()
    .filter(({ key }) => alternatives.some(a => a.keys.includes(key)));
  const setKeys: string[] = JSON.parse(
    useEditorState(() =>
      JSON.stringify(
        members.map(m => m.key).filter(key => read(key) !== undefined),
      ),
    ),
  );
  const fitting = useEditorState(() =>
    alternatives.findIndex(
      ({ keys, fixed }) =>
        keys.every(key => read(key) !== undefined) &&
        Object.entries(fixed).every(([key, value]) =>
          sameValue(editor.effective([...path, key]), value),
        ) &&
        (keys.length > 0 || setKeys.length === 0),
    ),
  );
  const [picked, setPicked] = useState(-1);
  if (picked < 0 && fitting >= 0) setPicked(fitting);
  const chosen: Alternative | undefined = alternatives[picked];
  // Going back to an alternative brings back what had been typed in it.
  const setAside = useRef(new Map<string, JsonValue | undefined>()).current;

  function choose(index: number) {
    const { keys, fixed } = alternatives[index];
    setPicked(index);
    for (const [key, value] of Object.entries(fixed))
      editor.write([...path, key], value);
    for (const { key, kind } of members) {
      if (keys.includes(key) === setKeys.includes(key)) continue;
      const restored =
        setAside.get(key) ?? (kind === 'object' ? {} : undefined);
      setAside.set(key, read(key));
      editor.write([...path, key], keys.includes(key) ? restored : undefined);
    }
  }

  /** Whether a member could be added without also satisfying another alternative. */
  const fitsBeside = ({ keys }: Alternative, key: string) =>
    !alternatives.some(
      other =>
        other.keys.includes(key) &&
        other.keys.every(k => k === key || keys.includes(k)),
    );

  return (
    <>
      <LabelledInput label={t('form.field.oneOf')} required disabled={locked}>
        {input => (
          <RadioInput
            input={input}
            value={String(picked)}
            options={alternatives.map(({ label }, index) => ({
              value: String(index),
              label: label || t('form.field.neither'),
            }))}
            onChange={index => choose(Number(index))}
          />
        )}
      </LabelledInput>
      {members.map(member => {
        const needed = !!chosen?.keys.includes(member.key);
        const shown =
          needed ||
          setKeys.includes(member.key) ||
          (chosen && fitsBeside(chosen, member.key));
        return (
          shown && (
            <Member
              key={member.key}
              parent={props}
              field={member}
              required={needed}
            />
          )
        );
      })}
    </>
  );
}
