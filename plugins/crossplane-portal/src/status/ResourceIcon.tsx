/** The icon of a resource's offering. */
export function ResourceIcon(props: {
  resource: OfferingAddress & { kind: string };
  small?: boolean;
}) {
  const { resource, small } = props;
  const offering = useOfferingOf(resource);
  return <OfferingIcon icon={offering?.icon} kind={resource.kind} small={small} />;
}
