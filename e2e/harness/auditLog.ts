import { readFileSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';

/** The portal's finished audit events that mention some text, from a backend's log. */
export function auditEvents(logFile: string, mention: string) {
  return stripVTControlCharacters(readFileSync(logFile, 'utf8'))
    .split('\n')
    .filter(
      line => line.includes('isAuditEvent=true') && line.includes(mention),
    )
    .map(line => ({
      event: /crossplane-portal\.([a-z-]+)/.exec(line)?.[1],
      status: /status="(succeeded|failed|initiated)"/.exec(line)?.[1],
      actorId: /"actorId":"([^"]+)"/.exec(line)?.[1],
      ...JSON.parse(/ meta=(\{.*?\})(?: |$)/.exec(line)?.[1] ?? '{}'),
    }))
    .filter(({ event, status }) => event && status !== 'initiated');
}
