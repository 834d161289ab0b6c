// The stand-in for Crossplane's controllers. It is not Crossplane: see docs/sandbox.md.
import { SECRET } from '../kube/kinds';
import { Kube } from '../kube/Kube';
import { CONFIG_MAP } from './composite/composers';
import { Compositions } from './composite/compositions';
import { controlDefinitions } from './definition/definitions';
import { Runtime } from './runtime/Runtime';
import { controlSql } from './sql/managed';
import { controlUsages } from './usage/usages';
import { serveUsageWebhook } from './usage/webhook';

async function main([kubeconfig, certFile, keyFile]: string[]) {
  const runtime = new Runtime(new Kube(kubeconfig, 'crossplane'));
  await Promise.all([
    Compositions.start(runtime).then(compositions =>
      controlDefinitions(runtime, compositions),
    ),
    controlUsages(runtime).then(usagesOf =>
      serveUsageWebhook(runtime.kube, usagesOf, { certFile, keyFile }),
    ),
    controlSql(runtime),
    runtime.watchComposed(SECRET),
    runtime.watchComposed(CONFIG_MAP),
  ]);
  console.log('The stand-in is running');
}

main(process.argv.slice(2)).catch(error => {
  console.error(error);
  process.exit(1);
});
