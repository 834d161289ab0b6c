import type {
  ConnectionSecret,
  ResourceDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import HideIcon from '@mui/icons-material/VisibilityOffOutlined';
import RevealIcon from '@mui/icons-material/VisibilityOutlined';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Stack from '@mui/material/Stack';
import Tab from '@mui/material/Tab';
import TextField from '@mui/material/TextField';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useT } from '../translation';
import { useErrorText } from '../translation/useErrorText';
import { Notice } from '../ui/Notice';
import { TabBar } from '../ui/TabBar';
import { useUrlChoice } from '../ui/useUrlChoice';
import { renderMasked, textFormats, type TextFormat } from './formats';
import { FormattedValues } from './FormattedValues';
import { PodSnippets } from './PodSnippets';
import { usePrefix } from './usePrefix';
import { REVEAL_SECONDS, useReveal } from './useReveal';
import { Values } from './Values';

type Format = 'values' | TextFormat | 'kubernetes';

export function SecretView(props: {
  resource: ResourceDetail;
  secret: ConnectionSecret;
  canReveal: boolean;
  heading: ReactNode;
}) {
  const { resource, secret, canReveal } = props;
  const { keys } = secret;
  const t = useT();
  const reveal = useReveal(resource, secret);
  const errorText = useErrorText();
  const [prefix, setPrefix] = usePrefix(resource.name);
  const texts = textFormats.filter(
    one => canReveal && renderMasked(one, resource, secret),
  );
  const isUrl = (one: Format) => one === 'url';
  const formats: Format[] = [
    ...texts.filter(isUrl),
    'values',
    ...texts.filter(one => !isUrl(one)),
    'kubernetes',
  ];
  const [format, setChosen] = useUrlChoice('connect', formats);
  const prefixField = (
    <TextField
      size="small"
      label={t('connection.prefix')}
      value={prefix}
      inputProps={{ maxLength: 63, spellCheck: false }}
      onChange={event => setPrefix(event.target.value)}
      sx={{ width: 240, maxWidth: '100%' }}
    />
  );

  return (
    <Stack gap={1.5}>
      <Stack direction="row" alignItems="center" gap={2}>
        <Box sx={{ flex: 1, minWidth: 0 }}>{props.heading}</Box>
        {canReveal && keys.length > 0 && (
          <Button
            size="small"
            variant="outlined"
            startIcon={reveal.shown ? <HideIcon /> : <RevealIcon />}
            onClick={() => reveal.setShown(!reveal.shown)}
          >
            {t(`connection.${reveal.shown ? 'hide' : 'reveal'}`)}
          </Button>
        )}
      </Stack>
      {keys.length ? (
        <>
          <TabBar
            value={format}
            variant="scrollable"
            scrollButtons={false}
            aria-label={t('connection.formats')}
            onChange={(_, next: Format) => setChosen(next)}
          >
            {formats.map(name => (
              <Tab
                key={name}
                value={name}
                label={t(`connection.format.${name}`)}
              />
            ))}
          </TabBar>
          <Stack
            role="tabpanel"
            aria-label={t(`connection.format.${format}`)}
            gap={1.5}
          >
            {format === 'values' && (
              <Values secret={secret} reveal={canReveal ? reveal : undefined} />
            )}
            {format === 'kubernetes' && (
              <PodSnippets
                prefix={prefix.trim()}
                secret={secret}
                prefixField={prefixField}
              />
            )}
            {(format === 'dotenv' || format === 'shell') && prefixField}
            {format !== 'values' && format !== 'kubernetes' && (
              <FormattedValues
                key={format}
                format={format}
                resource={resource}
                secret={secret}
                prefix={prefix.trim()}
                reveal={reveal}
              />
            )}
          </Stack>
        </>
      ) : (
        <Typography variant="body2" color="text.secondary">
          {t('connection.emptySecret')}
        </Typography>
      )}
      {reveal.error && (
        <Notice severity="warning">{errorText(reveal.error)}</Notice>
      )}
      {(reveal.shown || !canReveal) && (
        <Typography variant="body2" color="text.secondary">
          {canReveal
            ? t('connection.hidesAgain', { seconds: String(REVEAL_SECONDS) })
            : t(
                secret.plain
                  ? 'connection.cannotRevealRest'
                  : 'connection.cannotReveal',
              )}
        </Typography>
      )}
    </Stack>
  );
}
