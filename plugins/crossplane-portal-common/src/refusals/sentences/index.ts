import { accessSentences } from './access';
import { approvalsSentences } from './approvals';
import { changesSentences } from './changes';
import { clusterSentences } from './cluster';
import { fieldsSentences } from './fields';
import { fleetSentences } from './fleet';
import { gitHostSentences } from './gitHost';
import { manifestsSentences } from './manifests';
import { pullRequestsSentences } from './pullRequests';
import { repositorySentences } from './repository';
import { requestsSentences } from './requests';
import { terminalSentences } from './terminal';
import { valuesSentences } from './values';

/** Every refusal in English, by its code. Clients and translations go by the codes and the names in braces, so those never change. */
export const refusalSentences = {
  ...accessSentences,
  ...approvalsSentences,
  ...changesSentences,
  ...clusterSentences,
  ...fieldsSentences,
  ...fleetSentences,
  ...gitHostSentences,
  ...manifestsSentences,
  ...pullRequestsSentences,
  ...repositorySentences,
  ...requestsSentences,
  ...terminalSentences,
  ...valuesSentences,
} as const;

/** For the test that no topic overwrites a code of another. */
export const sentencesByTopic = [
  accessSentences,
  approvalsSentences,
  changesSentences,
  clusterSentences,
  fieldsSentences,
  fleetSentences,
  gitHostSentences,
  manifestsSentences,
  pullRequestsSentences,
  repositorySentences,
  requestsSentences,
  terminalSentences,
  valuesSentences,
];
