import { ensureChromium } from './browser';
import { shareSandbox } from './shareSandbox';

export default function globalSetup() {
  process.env.CHROMIUM_PATH = ensureChromium();
  const frontend = !process.env.E2E_NO_FRONTEND;
  return shareSandbox((session, options) =>
    session.start({ ...options, frontend }),
  );
}
