import { useEntity } from '@backstage/plugin-catalog-react';
import {
  annotations,
  parseResourceKey,
  type ResourceAddress,
  type ResourceSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Typography from '@mui/material/Typography';
import type { ReactElement } from 'react';
import { PortalProvider } from '../api/PortalProvider';
import { useResource } from '../api/resourceHooks';
import type { ResourceView } from '../api/resourceView';
import { useT } from '../translation';
import { Notice } from '../ui/Notice';
import { Panel } from '../ui/Panel';
import { Loaded } from '../ui/states';

interface Props {
  title: string;
  /** Draws the whole card, once the resource is known to exist. */
  children: (view: ResourceView & { summary: ResourceSummary }) => ReactElement;
}

function LiveCard({
  address,
  title,
  children,
}: Props & { address: ResourceAddress }) {
  const t = useT();
  const query = useResource(address);
  const { summary, ...view } = query.data ?? {};
  if (summary && !query.error) return children({ summary, ...view });
  return (
    <Panel title={title}>
      <Loaded query={query}>
        {() =>
          !summary && (
            <Typography variant="body2" color="text.secondary">
              {t('entity.gone')}
            </Typography>
          )
        }
      </Loaded>
    </Panel>
  );
}

/** A card that reads the entity's resource from the stream, which is ahead of the catalog. */
export function ResourceCard(props: Props) {
  const t = useT();
  const key =
    useEntity().entity.metadata.annotations?.[annotations.resource] ?? '';
  const address = parseResourceKey(key);
  return address ? (
    <PortalProvider>
      <LiveCard key={key} address={address} {...props} />
    </PortalProvider>
  ) : (
    <Panel title={props.title}>
      <Notice severity="warning">
        {t('entity.badAnnotation', { annotation: annotations.resource })}
      </Notice>
    </Panel>
  );
}
