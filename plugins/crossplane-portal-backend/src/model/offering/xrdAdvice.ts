/*
 * All that the platform team is told of one XRD: what makes it a poor form, and what of its
 * annotations has no effect.
 */
import {
  annotations,
  isSensitive,
  PLUGIN_ID,
  type JsonObject,
  type XrdAdvice,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { normalizeRef, splitList } from '../entityRefs';
import { LIMIT_ANNOTATIONS, parseDuration } from '../health/limits';
import { arrayAt, objectAt, stringAt } from '../kubeObject';
import { mainSchemaOf, readVersion, type Xrd } from '../xrd';
import { actionMistakes } from './actionAdvice';
import { readActions } from './actions';
import { didYouMean } from './likelyMeant';
import { presetsFor, readPresets } from './presets';
import { publishingIn } from './publishing';
import { adviceOnInputs, adviceOnSchema, withoutEffect } from './schemaAdvice';

type Notes = Record<string, string>;

const ON_XRD: string[] = [
  annotations.title,
  annotations.description,
  annotations.icon,
  annotations.category,
  annotations.docsUrl,
  annotations.guide,
  annotations.hidden,
  annotations.template,
  annotations.connectionKeys,
  annotations.plainKeys,
  annotations.connectionSecrets,
  annotations.monthlyCost,
  annotations.presets,
  annotations.actions,
  annotations.draft,
  annotations.audience,
  annotations.owner,
  annotations.contact,
  ...Object.values(LIMIT_ANNOTATIONS),
];

function annotationMistakes(notes: Notes): string[] {
  const { docsUrl, docsPath, owner, contact } = publishingIn(notes);
  const ignored = (name: string, isRead: unknown, shape: string) =>
    notes[name] && !isRead
      ? [`The annotation ${name} is ignored, since it is not ${shape}.`]
      : [];
  const draft = notes[annotations.draft]?.trim().toLowerCase();
  return [
    ...Object.keys(notes)
      .filter(name => !ON_XRD.includes(name))
      .flatMap(name => {
        const hint = didYouMean(name, ON_XRD);
        return hint || name.startsWith(`${PLUGIN_ID}.io/`)
          ? `The annotation ${name} means nothing on an XRD.${hint}`
          : [];
      }),
    ...Object.values(LIMIT_ANNOTATIONS).flatMap(name =>
      ignored(
        name,
        parseDuration(notes[name] ?? ''),
        'a duration such as 90s, 45m, 1h30m or 2d',
      ),
    ),
    ...ignored(
      annotations.docsUrl,
      docsUrl ?? docsPath,
      'an http or https URL, or a path that starts with /docs/',
    ),
    ...ignored(annotations.owner, owner, "a group's name or entity ref"),
    ...ignored(annotations.contact, contact, 'a URL or an email address'),
    ...(draft && draft !== 'true' && draft !== 'false'
      ? [
          `The annotation ${annotations.draft} is neither true nor false, so the offering is a draft.`,
        ]
      : []),
    ...splitList(notes[annotations.plainKeys])
      .filter(key => isSensitive(key))
      .map(
        key =>
          `"${key}" in ${annotations.plainKeys} is named like a password, so it stays hidden.`,
      ),
    ...splitList(notes[annotations.audience])
      .filter(ref => !normalizeRef(ref, 'group'))
      .map(
        ref =>
          `"${ref}" in ${annotations.audience} is not a group's name or entity ref, and stands for nobody.`,
      ),
  ];
}

/** `others` are the cluster's XRDs, which references and actions can name. */
export function adviceOn(xrd: JsonObject, others: Xrd[] = []): XrdAdvice[] {
  const notes = objectAt(xrd, 'metadata', 'annotations') as Notes;
  const own = stringAt(xrd, 'metadata', 'name');
  const find = (name: string) => others.find(x => x.summary.name === name);
  function problemOf(offering: string): string | undefined {
    const [from, to] = [own ?? '', offering].map(find);
    const names = others.map(({ summary }) => summary.name);
    if (!to)
      return `The cluster has no offering named ${offering}.${didYouMean(offering, names)}`;
    return from && from.summary.namespaced !== to.summary.namespaced
      ? `Only one of the two offerings is namespaced, so their resources never share a namespace.`
      : undefined;
  }
  const schemaOf = (offering: string) => {
    const target = find(offering);
    return target && mainSchemaOf(target);
  };

  const presets = readPresets(notes[annotations.presets]);
  const actions = readActions(notes[annotations.actions]);
  const onVersions = arrayAt(xrd, 'spec', 'versions')
    .filter(version => objectAt(version).served === true)
    .flatMap(authored => {
      const { name: version, schema } = readVersion(authored);
      const root = objectAt(authored, 'schema', 'openAPIV3Schema');
      const mistakes = [
        ...presetsFor(schema, presets.entries).problems,
        ...actions.entries.flatMap(action =>
          actionMistakes(action, schema, { schemaOf, problemOf }),
        ),
      ];
      return [
        ...mistakes.map(withoutEffect),
        ...adviceOnSchema(root, problemOf),
      ].map(advice => ({ ...advice, version }));
    });
  return [
    ...[
      ...annotationMistakes(notes),
      ...presets.problems,
      ...actions.problems,
    ].map(withoutEffect),
    ...actions.entries.flatMap(({ name, inputs }) =>
      inputs ? adviceOnInputs(name, inputs.authored, problemOf) : [],
    ),
    ...onVersions,
  ];
}
