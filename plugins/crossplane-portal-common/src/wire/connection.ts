import { z } from 'zod';
import { dnsLabel, dnsName } from './address';

export const connectionSecret = z.object({
  name: z.string(),
  namespace: z.string(),
  keys: z.array(z.string()),
  /** The values of those keys that the XRD declares to be no secret. */
  plain: z.record(z.string(), z.string()).optional(),
  /** Changes whenever the Secret does. */
  revision: z.string(),
  /** The platform's own way to consume it, in place of `envFrom`. */
  snippet: z.object({ title: z.string(), text: z.string() }).optional(),
});
export type ConnectionSecret = z.infer<typeof connectionSecret>;

export const connection = z.object({
  secrets: z.array(connectionSecret),
  /** Secrets that may belong to the resource but are not offered, and why. */
  withheld: z.array(z.object({ name: z.string(), reason: z.string() })),
  canReveal: z.boolean(),
});
export type Connection = z.infer<typeof connection>;

export const revealRequest = z.strictObject({
  secret: dnsName,
  /** Needed only where two of the resource's Secrets share a name. */
  namespace: dnsLabel.optional(),
});

export const revealedSecret = z.object({
  data: z.record(z.string(), z.string()),
  /** Values that are not text, in base64. */
  binaryData: z.record(z.string(), z.string()).optional(),
});
export type RevealedSecret = z.infer<typeof revealedSecret>;
