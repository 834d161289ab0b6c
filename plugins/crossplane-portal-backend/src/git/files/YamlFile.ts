import { ConflictError } from '@backstage/errors';
import {
  parseYaml,
  toYaml,
  type JsonObject,
  type ParsedYaml,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { FileChange, GitFile } from '../hosts/GitHost';
import { editDocument } from './editDocument';

export type YamlDocument = ParsedYaml & { text: string };

/** A file of YAML documents, or the place for one. A change keeps the other documents byte for byte. */
export class YamlFile {
  readonly documents: YamlDocument[];

  constructor(
    readonly path: string,
    private readonly stored?: GitFile,
  ) {
    // YAML lets no scalar hold `---` at the start of a line.
    this.documents = (stored?.text ?? '')
      .replace(/^\ufeff/, '')
      .split(/(?<=\n)(?=---(?:\s|$))/)
      .filter(Boolean)
      .map(text => ({ text, ...parseYaml(text) }));
  }

  get exists(): boolean {
    return this.stored !== undefined;
  }

  /** A document that cannot be read might be the very one that is looked for. */
  requireReadable(): void {
    const i = this.documents.findIndex(({ error }) => error);
    if (i >= 0) {
      throw new ConflictError(
        `The portal cannot read document ${i + 1} of ${this.path} in Git. ${this.documents[i].error}`,
      );
    }
  }

  adding(value: JsonObject): FileChange {
    const before = this.documents.map(({ text }) => text).join('');
    const bareStart = /(^|\n)---\s*$/.test(before);
    const lead = [
      before && !before.endsWith('\n') ? '\n' : '',
      before.trim() && !bareStart ? '---\n' : '',
    ].join('');
    return this.#change([before, this.#withLineEnds(lead + toYaml(value))]);
  }

  editing(document: YamlDocument, value: JsonObject): FileChange {
    const lines = document.text.replaceAll('\r\n', '\n').replace(/\n?$/, '\n');
    const edited = editDocument(lines, value);
    if (edited === undefined) {
      throw new ConflictError(
        `The portal cannot change ${this.path} without changing something else in it, as happens with YAML anchors. Change it in Git.`,
      );
    }
    return this.#change(
      this.documents.map(other =>
        other === document ? this.#withLineEnds(edited) : other.text,
      ),
    );
  }

  /** The file goes with its last document. */
  removing(document: YamlDocument): FileChange {
    const rest = this.documents.filter(other => other !== document);
    return rest.some(({ value, error }) => value ?? error)
      ? this.#change(rest.map(({ text }) => text))
      : { path: this.path, before: this.stored };
  }

  #withLineEnds(text: string): string {
    return this.stored?.text.includes('\r\n')
      ? text.replaceAll('\n', '\r\n')
      : text;
  }

  #change(parts: string[]): FileChange {
    this.requireReadable();
    const mark = this.stored?.text.startsWith('\ufeff') ? '\ufeff' : '';
    return {
      path: this.path,
      before: this.stored,
      text: mark + parts.join(''),
    };
  }
}
