function Choose(props: {
  component: string;
  onChoose(resources: ResourceSummary[]): void;
  onClose(): void;
}) {
  const t = useT();
  const errorText = useErrorText();
  const [text, setText] = useState('');
  const [chosen, setChosen] = useState<ResourceSummary[]>([]);
  const q = useSettled(text).trim().slice(0, 200) || undefined;
  // The platform team may change any resource.
  const mine = !useCaller().data?.platformClusters.length || undefined;
  const { data, error, isPending } = useResourceList({ mine, readOnly: false, q });
  const found = (data?.pages[0].items ?? []).filter(
    ({ uid, components }) => uid && !components.includes(props.component),
  );
  const others = found.filter(({ uid }) => !chosen.some(one => one.uid === uid));
  return (
    <FormDialog
      title={t('entity.link')}
      confirm={t('form.review.action')}
      call={{ isPending: false, error: null }}
      onConfirm={chosen.length ? () => props.onChoose(chosen) : undefined}
      onClose={props.onClose}
    >
      <Autocomplete
        multiple
        autoHighlight
        size="small"
        sx={{ mt: 1 }}
        value={chosen}
        options={[...chosen, ...others]}
        filterOptions={() => others}
        loading={isPending}
        loadingText={t('form.reference.loading')}
        noOptionsText={error ? errorText(error) : t('entity.noneToLink')}
        getOptionKey={({ uid }) => uid}
        getOptionLabel={one => `${one.name} (${placeText(one)})`}
        onInputChange={(_, typed) => setText(typed)}
        onChange={(_, next) => setChosen(next.slice(0, MAX_SELECTED))}
        renderInput={params => (
          <TextField {...params} label={t('resources.list.label')} />
        )}
      />
    </FormDialog>
  );
}

/** Makes a component one of those that use a resource which exists already. */
export function LinkExisting({ component }: { component: string }) {
  const t = useT();
  const [resources, setResources] = useState<ResourceSummary[]>();
  const onClose = () => setResources(undefined);
  return (
    <>
      <Button variant="outlined" startIcon={<LinkIcon />} onClick={() => setResources([])}>
        {t('entity.link')}
      </Button>
      {resources?.length === 0 && (
        <Choose component={component} onChoose={setResources} onClose={onClose} />
      )}
      {!!resources?.length && (
        <BulkDialog kind="link" component={component} resources={resources} onClose={onClose} />
      )}
    </>
  );
}
