/*
 * How a field reads the editor's state. Each hook follows one slice, by path, so that a field does
 * not render when another changes.
 */

import {
  formatPath,
  valueAt,
  type Field,
  type ValuePath,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import {
  createContext,
  useContext,
  useId,
  useLayoutEffect,
  useState,
  type ReactNode,
} from 'react';
import { EMPTIED } from '../emptied';
import { useStore } from '../store';
import type { Editor, EditorState } from './editorState';
import { isListItem } from './specEdits';

export interface FieldProps {
  field: Field;
  path: ValuePath;
  label: string;
  required: boolean;
  locked: boolean;
  /** For an item of a keyed list, the members that identify it. */
  listKeys?: string[];
  /** Set for a list's item or a map's value, which is removed rather than unset. */
  rowActions?: ReactNode;
}

export const EditorContext = createContext<Editor | undefined>(undefined);

/** Where references are looked up. The namespace is empty until one is chosen. */
export interface Place {
  cluster: string;
  namespace: string;
}

export const PlaceContext = createContext<Place | undefined>(undefined);

export function useEditor(): Editor {
  const editor = useContext(EditorContext);
  if (!editor) throw new Error('A field must be inside a SpecEditor');
  return editor;
}

export function useEditorState<Slice>(select: (state: EditorState) => Slice) {
  return useStore(useEditor().store, select);
}

/** What a field's input shows. A marker or a blank row shows as nothing. */
export function useValue({ field, path }: FieldProps) {
  const value = useEditorState(({ values }) => valueAt(values, path));
  const blank = value === null && isListItem(path) && !field.schema.nullable;
  return blank || value === EMPTIED ? undefined : value;
}

/** The default that applies, or nothing while the field is set. */
export function useDefault(path: ValuePath) {
  const editor = useEditor();
  return useEditorState(() =>
    editor.read(path) === undefined ? editor.effective(path) : undefined,
  );
}

export function useMessage(path: ValuePath) {
  const key = formatPath(path);
  return useEditorState(({ messages }) => messages.get(key));
}

/** Whether a part is open. An error or a search inside any of `paths` opens it. */
export function useUnfolded(paths: ValuePath[], initially: () => boolean) {
  const keys = paths.map(formatPath);
  const needed = useEditorState(({ unfolded }) =>
    keys.some(key => unfolded.has(key)),
  );
  const [open, setOpen] = useState(() => needed || initially());
  if (needed && !open) setOpen(true);
  return [open, setOpen] as const;
}

/** Holds the form back while an input shows text that its value does not. */
export function useUnreadable(path: ValuePath, unreadable: boolean) {
  const editor = useEditor();
  const id = useId();
  const key = JSON.stringify(path);
  useLayoutEffect(() => {
    if (!unreadable) return undefined;
    editor.setUnreadable(id, JSON.parse(key));
    return () => editor.setUnreadable(id, undefined);
  }, [editor, id, key, unreadable]);
}
