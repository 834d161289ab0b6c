import { expect, unique } from '../harness';
import { FormPage } from './FormPage';

/** Makes a resource whose spec has a `size`, and opens its edit page. */
export async function openEdit(
  { scratch, cluster, openAs },
  offer,
  spec,
  name = unique('edited'),
) {
  const object = await scratch.create({
    ...offer.type,
    metadata: { name, namespace: 'team-a' },
    spec,
  });
  await cluster.untilReady(object);
  const form = new FormPage(
    await openAs(
      'team-a-dev',
      `/infrastructure/resources/local/${offer.name}/team-a/${name}/edit`,
    ),
  );
  await expect(form.spec('Size')).toHaveValue(`${spec.size}`);
  async function save() {
    await form.button('Save changes').click();
    await expect(form.page).toHaveURL(new RegExp(`/${name}$`));
    return cluster.get(object);
  }
  return { form, object, save };
}
