import {
  isCrossplaneField,
  specSchemaOf,
  validateSpec,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { join } from 'node:path';
import {
  deriveCompositeCrd,
  ensureTools,
  hasCode,
  startControlPlane,
} from 'sandbox';
import { expect, test, unique } from '../harness';
import { everyConstruct } from './constructs';
import { CORPUS_DIR, NO_CORPUS, readCorpus } from './corpus';
import { randomSpecs, TEXTS } from './randomSpec';

const SEED = Number(process.env.FORM_SEED ?? 4);
const RUNS = Number(process.env.FORM_RUNS ?? 10);

// Hundreds of CRDs would slow every other test, so these get an API server of their own.
let plane;
test.describe.configure({ mode: 'default', timeout: 600_000 });
test.beforeAll(async ({ state, supervisor }) => {
  const name = unique('verdicts');
  const tools = await ensureTools(supervisor, () => {});
  plane = await startControlPlane({
    name,
    dir: join(state.binDir, '..', name),
    supervisor,
    tools,
  });
  await plane.controllerManager.stop();
});
test.afterAll(async () => {
  await plane.apiServer.kill();
  await plane.etcd.kill();
});

const judges = new WeakMap();

/** Serves a version's schema, and gives the API server's complaint about a spec, if any. */
async function judgeOf(version) {
  if (judges.has(version)) return judges.get(version);
  const group = `${unique('g')}.example.org`;
  const type = { apiVersion: `${group}/v1`, kind: 'Subject' };
  await plane.kube.create(
    deriveCompositeCrd({
      metadata: { name: `subjects.${group}`, uid: group },
      apiVersion: 'apiextensions.crossplane.io/v2',
      kind: 'CompositeResourceDefinition',
      spec: {
        group,
        scope: 'Namespaced',
        names: { kind: 'Subject', plural: 'subjects' },
        versions: [
          {
            name: 'v1',
            served: true,
            referenceable: true,
            schema: version.schema,
          },
        ],
      },
    }),
  );
  judges.set(version, async (spec, name = 'subject') => {
    await plane.kube.untilServed(type);
    try {
      const object = {
        ...type,
        metadata: { name, namespace: 'default' },
        spec,
      };
      await plane.kube.create(object, {
        dryRun: 'All',
        fieldValidation: 'Strict',
      });
      return undefined;
    } catch (error) {
      if (!hasCode(error, 400, 422)) throw error;
      return error.message;
    }
  });
  return judges.get(version);
}

/** The server holds each request for 2 s while its CRD is new, so all are served first. */
async function judgesOf(versions) {
  const all = [];
  for (const version of versions) all.push(await judgeOf(version));
  return all;
}

/** Compares verdicts on specs, and returns those that only the form refuses. */
async function compare(id, version, specs, tally) {
  const schema = specSchemaOf(version.schema.openAPIV3Schema);
  const judge = await judgeOf(version);
  const wrong = [];
  for (let start = 0; start < specs.length; start += 20) {
    const batch = specs.slice(start, start + 20);
    const complaints = await Promise.all(batch.map(spec => judge(spec)));
    batch.forEach((spec, index) => {
      const errors = validateSpec(schema, spec);
      const complaint = complaints[index];
      if (errors.length && !complaint) wrong.push({ id, spec, errors });
      else if (errors.length) tally.bothRefuse++;
      else if (complaint) tally.leftToDryRun.push(`${id}: ${complaint}`);
      else tally.bothAccept++;
    });
  }
  return wrong;
}

const newTally = () => ({ bothAccept: 0, bothRefuse: 0, leftToDryRun: [] });

function sample(version, numRuns) {
  const schema = specSchemaOf(version.schema.openAPIV3Schema);
  return randomSpecs(schema, SEED + JSON.stringify(schema).length, numRuns);
}

function expectBothVerdicts({ bothAccept, bothRefuse, leftToDryRun }) {
  console.log(
    `Both accept ${bothAccept}, both refuse ${bothRefuse}, only the server refuses ${leftToDryRun.length}`,
  );
  if (process.env.FORM_RUNS) console.log(leftToDryRun.join('\n'));
  // Otherwise the generator, or a validator that accepts everything, has made the test empty.
  expect(bothAccept).toBeGreaterThan(bothRefuse / 10);
  expect(bothRefuse).toBeGreaterThan(leftToDryRun.length * 10);
}

test('the form refuses nothing that the server accepts, under any construct', async () => {
  const version = {
    schema: { openAPIV3Schema: { properties: { spec: everyConstruct } } },
  };
  const formats = Object.keys(
    everyConstruct.properties.formats.properties,
  ).flatMap(format => TEXTS.map(text => ({ formats: { [format]: text } })));
  const tally = newTally();
  const specs = [...formats, ...(await sample(version, RUNS * 60))];
  expect(await compare('constructs', version, specs, tally)).toEqual([]);
  expectBothVerdicts(tally);
});

test.describe('public XRDs', () => {
  test.skip(!CORPUS_DIR, NO_CORPUS);
  let corpus;
  test.beforeAll(async () => {
    test.setTimeout(600_000);
    corpus = readCorpus();
    await judgesOf(
      corpus.flatMap(({ version, examples }) => [
        version,
        ...examples.map(e => e.version),
      ]),
    );
  });

  test("the form's verdict on each example is the server's", async () => {
    const examples = corpus.flatMap(entry => entry.examples);
    const verdicts = [];
    for (const { file, manifest, version } of examples) {
      const schema = specSchemaOf(version.schema.openAPIV3Schema);
      const spec = Object.fromEntries(
        Object.entries(manifest.spec ?? {}).filter(
          ([key]) => !isCrossplaneField(schema, key),
        ),
      );
      const complaint = await (
        await judgeOf(version)
      )(spec, manifest.metadata?.name);
      verdicts.push({ file, complaint, errors: validateSpec(schema, spec) });
    }
    expect(verdicts).toHaveLength(285);
    expect(verdicts.filter(v => !!v.complaint !== v.errors.length > 0)).toEqual(
      [],
    );
    expect(verdicts.some(v => v.complaint)).toBe(true);
  });

  test('the form refuses no generated spec that the server accepts', async () => {
    const tally = newTally();
    const wrong = [];
    for (const { id, version } of corpus) {
      wrong.push(
        ...(await compare(id, version, await sample(version, RUNS), tally)),
      );
    }
    expect(wrong).toEqual([]);
    expectBothVerdicts(tally);
  });
});
