import { z } from 'zod';

export const clusterStatus = z.object({
  name: z.string(),
  title: z.string(),
  state: z.enum(['connecting', 'connected', 'unreachable']),
  /** Why the cluster, or a part of it, cannot be read. Only the platform team gets those that do not affect the caller. */
  problems: z.array(z.string()),
  /** For the platform team: a ClusterRole, as YAML, for the kinds that the portal may not list. */
  missingRole: z.string().optional(),
  /** The names of all its offerings. Absent while they are not known. */
  offerings: z.array(z.string()).optional(),
  /** The environments of its namespaces. Absent where none has one. */
  environments: z.array(z.string()).optional(),
});
export type ClusterStatus = z.infer<typeof clusterStatus>;

/** Who the caller is to the portal. */
export const callerInfo = z.object({
  ref: z.string(),
  /** The caller's groups and their parents. */
  groups: z.array(z.string()),
  /** The clusters whose platform view the caller may open. */
  platformClusters: z.array(z.string()),
});
export type CallerInfo = z.infer<typeof callerInfo>;
