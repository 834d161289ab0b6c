import {
  isJsonObject,
  refusal,
  sameValue,
  toYaml,
  type JsonObject,
  type JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { arrayAt, objectAt, stringAt } from '../../model/kubeObject';
import type { GitFile } from '../hosts/GitHost';
import { editDocument } from './editDocument';
import { editJson, isJson } from './editJson';
import { keepLineEnds } from './keepLineEnds';
import { withLastBlockStripped } from './lastBlock';
import { refuseInGit } from './refusal';
import { YamlDocument } from './YamlDocument';

/** An object, and where a file has it. */
export interface StoredObject {
  path: string;
  document: number;
  /** Its place among the `items` of a `kind: List`. */
  item?: number;
  value: JsonObject;
}

/** A file's new text. Without one, the file goes. */
export interface NewText {
  path: string;
  text?: string;
}

const FLAWS = {
  'not-utf8': 'is not UTF-8 text',
  symlink: 'is a symbolic link',
};

const isList = (value?: JsonValue) =>
  Boolean(stringAt(value, 'kind')?.endsWith('List')) &&
  Array.isArray(objectAt(value).items);

/** A file of YAML or JSON documents, or the place for one. A change keeps the other documents byte for byte. */
export class YamlFile {
  readonly text: string;
  readonly documents: YamlDocument[];

  constructor(
    readonly path: string,
    private readonly stored?: Pick<GitFile, 'text' | 'flaw'>,
  ) {
    this.text = stored?.text ?? '';
    // YAML lets no scalar hold `---` at the start of a line.
    this.documents = this.text
      .replace(/^\ufeff/, '')
      .split(/(?<=[\n\r])(?=---(?:\s|$))/)
      .filter(Boolean)
      .map(text => new YamlDocument(text));
  }

  objects(words = /^/): StoredObject[] {
    const { path } = this;
    return this.documents.flatMap((candidate, document): StoredObject[] => {
      const value = words.test(candidate.text) ? candidate.value : undefined;
      if (!isJsonObject(value)) return [];
      if (!isList(value)) return [{ path, document, value }];
      return arrayAt(value, 'items').flatMap((member, item) =>
        isJsonObject(member) ? { path, document, item, value: member } : [],
      );
    });
  }

  /** Why not all of the file can be read, as a sentence. */
  problem(): string | undefined {
    const { path, stored, documents } = this;
    if (stored?.flaw) return `${path} ${FLAWS[stored.flaw]}.`;
    const i = documents.findIndex(({ error }) => error);
    return i < 0
      ? undefined
      : `The portal cannot read document ${i + 1} of ${path}. ${documents[i].error}`;
  }

  /** Refuses a file that cannot be changed, or even deleted, with a sure result. */
  requireEditable(): void {
    const { path, text, documents } = this;
    const problem = this.problem();
    if (problem) refuseInGit(problem);
    if (/\r(?!\n)/.test(text)) {
      refuseInGit(refusal('file-with-cr', { path }));
    }
    const last = documents.at(-1)?.text ?? '';
    if (withLastBlockStripped(last) !== last) {
      refuseInGit(refusal('file-ends-in-block', { path }));
    }
    if (documents.some(({ value }) => isJsonObject(objectAt(value).sops))) {
      refuseInGit(refusal('file-encrypted', { path }));
    }
  }

  adding(value: JsonObject): NewText {
    const [first, ...rest] = this.documents;
    if (first && !rest.length && isList(first.value)) {
      const items = [...arrayAt(first.value, 'items'), value];
      return this.editing(0, { ...objectAt(first.value), items });
    }
    if (first && isJson(first.text))
      refuseInGit(refusal('file-is-json', { path: this.path }));
    const before = this.documents.map(({ text }) => text).join('');
    const bareStart = /(^|\n)---\s*$/.test(before);
    const lead = [
      before && !before.endsWith('\n') ? '\n' : '',
      before.trim() && !bareStart ? '---\n' : '',
    ].join('');
    const lineEnd = /\r?\n(?=[^\n]*$)/.exec(before)?.[0] ?? '\n';
    const added = (lead + toYaml(value)).replaceAll('\n', lineEnd);
    return this.#holding([before, added], [...this.#values(), value]);
  }

  editing(document: number, value: JsonValue): NewText {
    this.requireEditable();
    const { text } = this.documents[document];
    const lines = text.replaceAll('\r\n', '\n');
    const edited = isJson(lines)
      ? editJson(lines, value)
      : editDocument(lines.replace(/\n?$/, '\n'), value);
    if (edited === undefined) {
      refuseInGit(refusal('file-with-anchors', { path: this.path }));
    }
    const parts = this.documents.map(other => other.text);
    const values = this.#values();
    parts[document] = keepLineEnds(text, edited);
    values[document] = value;
    return this.#holding(parts, values);
  }

  /** The file goes with its last document. */
  removing(document: number): NewText {
    this.requireEditable();
    const rest = this.documents.filter((_, i) => i !== document);
    return rest.some(({ value }) => value)
      ? this.#holding(
          rest.map(({ text }) => text),
          rest.map(({ value }) => value),
        )
      : { path: this.path };
  }

  /** Replaces an object, or without a `value` removes it. A list goes with its last item. */
  replacing({ document, item }: StoredObject, value?: JsonObject): NewText {
    if (item === undefined)
      return value ? this.editing(document, value) : this.removing(document);
    const list = objectAt(this.documents[document].value);
    const items = arrayAt(list, 'items').flatMap((other, i) =>
      i === item ? (value ?? []) : [other],
    );
    return items.length
      ? this.editing(document, { ...list, items })
      : this.removing(document);
  }

  #values() {
    return this.documents.map(({ value }) => value);
  }

  /** Joins the parts, and reads the result again. */
  #holding(parts: string[], values: (JsonValue | undefined)[]): NewText {
    this.requireEditable();
    const { path } = this;
    const text =
      (this.text.startsWith('\ufeff') ? '\ufeff' : '') + parts.join('');
    const [wanted, read] = [values, new YamlFile(path, { text }).#values()].map(
      list => list.flatMap(value => (value ? [value] : [])),
    );
    if (!sameValue(read, wanted))
      refuseInGit(refusal('file-not-editable', { path }));
    return { path, text };
  }
}
