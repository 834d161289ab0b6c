import { useQuery } from '@tanstack/react-query';
import { lazy, Suspense, useState } from 'react';
import { useSearchParams } from 'react-router-dom';
import { usePortalClient } from '../api/hooks';
import { textStorage } from '../form/draft';
import { DraftOwner, useDraftOwner } from '../form/DraftOwner';
import { Loaded, Loading } from '../ui/states';

const XrdWorkbench = lazy(async () => ({
  default: (await import('./XrdWorkbench')).XrdWorkbench,
}));

/** What was typed survives a reload, for as long as the XRD that it started from is the cluster's. */
function Editing(props: { cluster: string; id: string; original: string }) {
  const { cluster, id, original } = props;
  const user = useDraftOwner();
  const [storage] = useState(() => textStorage(user, `xrd/${id}`, original));
  const [text, setText] = useState(() => storage.load() ?? original);
  return (
    <Suspense fallback={<Loading />}>
      <XrdWorkbench
        cluster={cluster}
        text={text}
        onChange={next => {
          setText(next);
          storage.save(next);
        }}
      />
    </Suspense>
  );
}

/** For writing an XRD: a new one, or with `?offering=` one that the cluster has. */
export function Authoring({ cluster }: { cluster: string }) {
  const client = usePortalClient();
  const offering = useSearchParams()[0].get('offering');
  const id = `${cluster}/${offering ?? ''}`;
  const query = useQuery({
    queryKey: ['xrd', id],
    queryFn: async ({ signal }) =>
      offering
        ? client.getXrd({ params: { cluster, offering }, signal })
        : { xrd: '' },
    staleTime: Infinity,
    gcTime: 0,
  });
  return (
    <DraftOwner>
      <Loaded query={query}>
        {({ xrd }) => (
          <Editing key={id} cluster={cluster} id={id} original={xrd} />
        )}
      </Loaded>
    </DraftOwner>
  );
}
