import { readFileSync } from 'node:fs';
import type { CredentialSource } from './CredentialCache';

/** Read for each request, as a kubeconfig's certificate files are. Throws if there is no token to start with. */
export function tokenFile(file: string, inline?: string): CredentialSource {
  let token = inline;
  function read() {
    try {
      token = readFileSync(file, 'utf8').trim() || token;
    } catch (error) {
      // While the file is being replaced, the last token is still the best one.
      if (!token) throw error;
    }
    if (!token) throw new Error(`${file} is empty`);
  }
  read();
  return {
    title: `the tokenFile ${file}`,
    renewsEarly: false,
    async obtain() {
      read();
      return { token, expiresAt: new Date(0) };
    },
  };
}
