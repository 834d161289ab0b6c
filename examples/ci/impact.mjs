#!/usr/bin/env node
// Prints what a changed Composition would do to a cluster's resources, as Markdown.
//
//   PORTAL_URL=https://backstage.example.org PORTAL_TOKEN=... node impact.mjs CLUSTER FILE
//
// It exits with 0 if no part would be deleted, 1 if one would or may be, and 2 if that is not known.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const { PORTAL_URL, PORTAL_TOKEN, TIMEOUT_SECONDS = '1800' } = process.env;
const [cluster, file, ...more] = process.argv.slice(2);
const deadline = Date.now() + Number(TIMEOUT_SECONDS) * 1000;

async function call(path, { accept = 'application/json', body } = {}) {
  const base = `${PORTAL_URL.replace(/\/$/, '')}/api/crossplane-portal/v1`;
  const response = await fetch(`${base}/platform/${cluster}/impacts${path}`, {
    method: body ? 'POST' : 'GET',
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(60_000),
    headers: {
      accept,
      authorization: `Bearer ${PORTAL_TOKEN}`,
      'content-type': 'application/json',
    },
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  throw new Error(
    `${response.status} ${error?.message ?? response.statusText}`,
  );
}

try {
  if (!PORTAL_URL || !PORTAL_TOKEN || !file || more.length || !deadline)
    throw new Error('Set PORTAL_URL and PORTAL_TOKEN, and give CLUSTER FILE.');
  const body = { composition: readFileSync(file, 'utf8') };
  let impact = await (await call('', { body })).json();
  const path = `/${impact.id}`;
  while (impact.state === 'running' && Date.now() < deadline) {
    await sleep(2000);
    // An impact outlives a restart of the portal, so a failed look is only reported.
    impact = await call(path)
      .then(response => response.json())
      .catch(error => console.error(error.message) ?? impact);
  }
  if (impact.state === 'running')
    impact = await (await call(`${path}/cancel`, { body: {} })).json();
  console.log(await (await call(path, { accept: 'text/markdown' })).text());
  process.exitCode =
    { unchanged: 0, changes: 0, destructive: 1 }[impact.verdict] ?? 2;
} catch (error) {
  console.error([error.message, error.cause?.message].join(' ').trim());
  process.exitCode = 2;
}
