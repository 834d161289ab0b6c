import { useOfferings } from '../api/hooks';
import { Notice } from '../ui/Notice';

/** Says what is wrong with the offerings that a list is narrowed to, since it may then lack their resources. */
export function OfferingNotices({ names }: { names: string[] }) {
  const troubled = useOfferings().data?.items.filter(
    ({ name, problem }) => problem && names.includes(name),
  );
  return (
    <>
      {troubled?.map(({ cluster, name, problem }) => (
        <Notice key={`${cluster}/${name}`} severity="warning" sx={{ mb: 2 }}>
          {problem}
        </Notice>
      ))}
    </>
  );
}
