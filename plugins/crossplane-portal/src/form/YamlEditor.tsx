/* This file brings in CodeMirror, so only pages that are loaded lazily import it. */

import { yaml as yamlLanguage } from '@codemirror/lang-yaml';
import Box from '@mui/material/Box';
import { useTheme } from '@mui/material/styles';
import CodeMirror, { EditorView } from '@uiw/react-codemirror';
import { useMemo } from 'react';

const setup = {
  foldGutter: false,
  highlightActiveLine: false,
  highlightActiveLineGutter: false,
  autocompletion: false,
};

export function YamlEditor(props: {
  label: string;
  text: string;
  invalid: boolean;
  maxHeight?: string;
  onChange(text: string): void;
}) {
  const { label } = props;
  const { palette } = useTheme();
  const extensions = useMemo(
    () => [
      yamlLanguage(),
      EditorView.lineWrapping,
      // With its own place in the tab order, the text can also be scrolled by keyboard.
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
    ],
    [label],
  );
  return (
    <Box
      sx={{
        border: 1,
        borderColor: props.invalid ? 'error.main' : 'divider',
        fontSize: 13,
        // The dark theme's keys lack contrast on its own background.
        ...(palette.mode === 'dark' && {
          '& .cm-theme-dark .cm-editor': { bgcolor: '#16181d' },
        }),
      }}
    >
      <CodeMirror
        value={props.text}
        onChange={props.onChange}
        theme={palette.mode}
        minHeight="240px"
        maxHeight={props.maxHeight}
        basicSetup={setup}
        extensions={extensions}
        // Tab has to leave the editor, or keyboard users would be caught in it.
        indentWithTab={false}
      />
    </Box>
  );
}
