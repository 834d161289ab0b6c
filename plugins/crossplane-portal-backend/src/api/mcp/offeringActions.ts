import { requestInputs } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { ActionOptions } from './ActionOptions';
import { gapsIn, gapsOutput, offeringOutput, READ_ONLY } from './outputs';

export function registerOfferingActions({
  registry,
  dispatcher,
}: ActionOptions): void {
  registry.register({
    name: 'list-offerings',
    title: 'List infrastructure offerings',
    description:
      'Lists the kinds of infrastructure, such as databases and buckets, that the platform team offers through Crossplane. Start here.',
    attributes: READ_ONLY,
    schema: {
      input: z =>
        z
          .object({
            cluster: z
              .string()
              .optional()
              .describe('Only those of this cluster'),
          })
          .strict(),
      output: z =>
        z.object({
          offerings: z.array(offeringOutput(z)),
          gaps: gapsOutput(z),
        }),
    },
    async action({ input, credentials }) {
      const { items, clusters } = await dispatcher.invoke('listOfferings', {
        credentials,
        query: input,
      });
      const offerings = items
        .filter(({ hidden }) => !hidden)
        .map(item => ({ ...item, offering: item.name }));
      return { output: { offerings, gaps: gapsIn(clusters) } };
    },
  });

  registry.register({
    name: 'get-offering',
    title: "Get an offering's schema",
    description:
      "Gives the JSON schema of an offering's spec, and the namespaces and Compositions open to the caller. Read it before writing a request, and leave out the fields with x-ui-locked, which the portal sets.",
    attributes: READ_ONLY,
    schema: {
      input: z =>
        requestInputs(z)
          .pick({ cluster: true, offering: true, version: true })
          .strict(),
      output: z =>
        offeringOutput(z).extend({
          version: z.string(),
          versions: z.array(
            z.object({ name: z.string(), deprecated: z.boolean() }),
          ),
          schema: z.record(z.unknown()),
          maxNameLength: z.number(),
          namespaces: z.array(z.string()),
          compositions: z.array(
            z.object({
              name: z.string(),
              description: z.string().optional(),
              default: z.boolean(),
              problem: z.string().optional().describe('Why it cannot be used'),
            }),
          ),
          presets: z
            .array(
              z.object({
                title: z.string(),
                description: z.string().optional(),
                spec: z.record(z.unknown()),
              }),
            )
            .optional()
            .describe('Values to start a spec from'),
        }),
    },
    async action({ input: { version, ...params }, credentials }) {
      const offering = await dispatcher.invoke('getOffering', {
        credentials,
        params,
        query: { version },
      });
      return {
        output: {
          ...offering,
          offering: offering.name,
          schema: { ...offering.schema },
        },
      };
    },
  });
}
