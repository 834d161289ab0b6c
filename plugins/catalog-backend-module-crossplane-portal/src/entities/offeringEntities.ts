import type { Entity, EntityMeta } from '@backstage/catalog-model';
import {
  annotations,
  entityLabels,
  templateNames,
  type OfferingDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { CatalogConfig } from '../config/readConfig';
import { offeringEntityName, offeringKey } from './names';

function metadataOf(
  offering: OfferingDetail,
  config: CatalogConfig,
): EntityMeta {
  const { cluster, title, description, docsPath, contact } = offering;
  const docsUrl = docsPath ? config.links.page(docsPath) : offering.docsUrl;
  const address = { cluster, offering: offering.name };
  return {
    namespace: 'default',
    name: offeringEntityName(address),
    title: config.clusters.length > 1 ? `${title} (${cluster})` : title,
    description: description ?? `${offering.kind} on the cluster ${cluster}`,
    labels: { [entityLabels.cluster]: cluster },
    annotations: { [annotations.offering]: offeringKey(address) },
    tags: ['crossplane'],
    links: [
      ...(docsUrl
        ? [{ url: docsUrl, title: 'Documentation', icon: 'docs' }]
        : []),
      ...(contact ? [{ url: contact, title: 'Contact', icon: 'chat' }] : []),
    ],
  };
}

function lifecycleOf({ version, versions }: OfferingDetail): string {
  if (versions.find(({ name }) => name === version)?.deprecated)
    return 'deprecated';
  return /alpha|beta/.test(version) ? 'experimental' : 'production';
}

export function apiEntity(
  offering: OfferingDetail,
  config: CatalogConfig,
): Entity {
  const metadata = metadataOf(offering, config);
  const url = config.links.request({
    cluster: offering.cluster,
    offering: offering.name,
  });
  return {
    apiVersion: 'backstage.io/v1alpha1',
    kind: 'API',
    metadata: {
      ...metadata,
      links: [{ url, title: 'Request one' }, ...(metadata.links ?? [])],
    },
    spec: {
      type: 'json-schema',
      lifecycle: lifecycleOf(offering),
      owner: offering.owner ?? config.owner,
      // As text, so that the catalog cannot take a key such as `$text` in it for a placeholder.
      definition: JSON.stringify(offering.schema, null, 2),
    },
  };
}

/**
 * The form field reads the schema from the portal when it is shown. So none of
 * an XRD's free text is in `spec`, where the scaffolder would evaluate it.
 */
export function templateEntity(
  offering: OfferingDetail,
  config: CatalogConfig,
): Entity {
  return {
    apiVersion: 'scaffolder.backstage.io/v1beta3',
    kind: 'Template',
    metadata: metadataOf(offering, config),
    spec: {
      type: 'resource',
      owner: offering.owner ?? config.owner,
      parameters: [
        {
          title: 'Describe the resource',
          required: ['resource'],
          properties: {
            resource: {
              type: 'object',
              'ui:field': templateNames.requestField,
              'ui:options': {
                cluster: offering.cluster,
                offering: offering.name,
              },
            },
          },
        },
      ],
      steps: [
        {
          id: 'create',
          name: 'Request the resource',
          action: templateNames.create,
          input: { request: '${{ parameters.resource }}' },
        },
      ],
      output: {
        links: [
          {
            if: "${{ steps.create.output.changeState == 'awaiting-approval' }}",
            title: 'The request, which waits for approval',
            url: '${{ steps.create.output.changeUrl }}',
          },
          {
            title: 'Live status',
            icon: 'dashboard',
            url: '${{ steps.create.output.url }}',
          },
          {
            if: '${{ steps.create.output.pullRequestUrl !== undefined }}',
            title: 'Pull request',
            url: '${{ steps.create.output.pullRequestUrl }}',
          },
        ],
      },
    },
  };
}
