import { z } from 'zod';
import { dnsLabel, namespaceName } from './address';
import { jsonObject } from './json';
import { offeringDetail } from './offerings';
import { xrdAdvice } from './platform';

export const xrdCheckRequest = z.strictObject({
  /** A manifest, applied or not, as an object or as YAML text. */
  xrd: z.union([z.string(), jsonObject]),
  /** As in the query for an offering. */
  version: dnsLabel.optional(),
  namespace: namespaceName.optional(),
});

export const xrdCheck = z.object({
  offering: offeringDetail,
  /** The titles of the actions that could be read. */
  actions: z.array(z.string()),
  advice: z.array(xrdAdvice),
});
export type XrdCheck = z.infer<typeof xrdCheck>;
