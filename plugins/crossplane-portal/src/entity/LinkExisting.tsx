import type { ResourceSummary } from '@crossplane-portal/plugin-crossplane-portal-common';
import LinkIcon from '@mui/icons-material/Link';
import Autocomplete from '@mui/material/Autocomplete';
import Button from '@mui/material/Button';
import TextField from '@mui/material/TextField';
import { useState } from 'react';
import { useCaller } from '../api/hooks';
import { useResourceList } from '../api/resourceHooks';
import { BulkDialog } from '../bulk/BulkDialog';
import { placeText } from '../changes/wording';
import { MAX_SELECTED } from '../resourceList/selection';
import { useT } from '../translation';
import { useErrorText } from '../translation/useErrorText';
import { FormDialog } from '../ui/FormDialog';
import { useSettled } from '../ui/useSettled';

function Choose(props: {
  component: string;
  onChoose(resources: ResourceSummary[]): void;
  onClose(): void;
}) {
  const t = useT();
  const errorText = useErrorText();
  const [text, setText] = useState('');
  const [chosen, setChosen] = useState<ResourceSummary[]>([]);
  const searched = useSettled(text);
  const q = searched.trim().slice(0, 200) || undefined;
  // The platform team may change any resource.
  const mine = !useCaller().data?.platformClusters.length || undefined;
  const { data, error, isPending, isPlaceholderData } = useResourceList({
    mine,
    readOnly: false,
    q,
  });
  // Enter takes the first option, which must not be one that an earlier text found.
  const isSearching = searched !== text || isPending || isPlaceholderData;
  const found = ((!isSearching && data?.pages[0].items) || []).filter(
    ({ uid, components }) => uid && !components.includes(props.component),
  );
  const others = found.filter(
    ({ uid }) => !chosen.some(one => one.uid === uid),
  );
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
        loading={isSearching}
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
      <Button
        variant="outlined"
        startIcon={<LinkIcon />}
        onClick={() => setResources([])}
      >
        {t('entity.link')}
      </Button>
      {resources?.length === 0 && (
        <Choose
          component={component}
          onChoose={setResources}
          onClose={onClose}
        />
      )}
      {!!resources?.length && (
        <BulkDialog
          kind="link"
          component={component}
          resources={resources}
          onClose={onClose}
        />
      )}
    </>
  );
}
