// One file, so that one worker starts the two replicas.
import { test } from './fixtures';
import { historyTests } from './history';
import { interleavingTests } from './interleavings';
import { lostReplyTests } from './lostReplies';
import { otherWriterTests } from './otherWriters';

test.describe('in any interleaving on two replicas', interleavingTests);
test.describe('beside other writers', otherWriterTests);
test.describe('without a reply', lostReplyTests);
test.describe('in a history on PostgreSQL', historyTests);
