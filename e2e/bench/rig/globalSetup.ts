import { resetStateDir } from 'sandbox';
import { ensureChromium } from '../../harness/browser';
import { RUN_DIR } from './cache';

/** Starts nothing that stays, so that each part has the machine to itself. */
export default function globalSetup(): void {
  process.env.CHROMIUM_PATH = ensureChromium();
  resetStateDir(RUN_DIR);
}
