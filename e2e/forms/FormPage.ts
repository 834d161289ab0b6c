import { AxeBuilder } from '@axe-core/playwright';
import { Page } from '@playwright/test';
import { expect, test as base } from '../harness';

/** The request or edit form, as a user finds things on it. */
export class FormPage {
  constructor(readonly page: Page) {}

  field(label: string) {
    return this.page.getByLabel(label, { exact: true });
  }

  /** A field of the spec, whose label may be that of one around it. */
  spec(label: string) {
    return this.page
      .getByRole('region', { name: 'Settings', exact: true })
      .getByLabel(label, { exact: true });
  }

  get name() {
    return this.page
      .getByRole('region', { name: 'Name and place' })
      .getByLabel('Name', { exact: true });
  }

  /** The choice of a namespace, which goes by its environment where it has one. */
  get place() {
    return this.page
      .getByRole('region', { name: 'Name and place' })
      .getByRole('combobox', { name: /^(Environment|Namespace)$/ });
  }

  /** Where presets suffice, the settings start folded. */
  async showSettings() {
    await expect(this.name).toBeVisible();
    const button = this.button('Show the settings');
    if (await button.isVisible()) await button.click();
  }

  /** What the review says that an edit changes. */
  get changes() {
    return this.page
      .getByRole('region', { name: 'Changes', exact: true })
      .locator('dt, dd');
  }

  button(name: string) {
    return this.page.getByRole('button', { name, exact: true });
  }

  section(label: string) {
    return this.page
      .getByRole('group', { name: label, exact: true })
      .getByRole('button')
      .first();
  }

  async menu(label: string, item: string) {
    await this.button(`Options for ${label}`).click();
    await this.page.getByRole('menuitem', { name: item }).click();
  }

  async pasteYaml(text: string) {
    await this.button('YAML').click();
    await this.page.getByRole('textbox', { name: 'Manifest as YAML' }).click();
    await this.page.keyboard.press('ControlOrMeta+a');
    await this.page.keyboard.insertText(text);
  }

  /** Passes the dry run, and returns the request that the form sent for it. */
  async review() {
    const sent = this.page.waitForRequest(/dryRun=true/);
    await this.button('Review').click();
    await expect(this.page.getByText('The cluster accepts this')).toBeVisible();
    return (await sent).postDataJSON();
  }

  async expectError(field, message: RegExp) {
    await expect(field).toHaveAttribute('aria-invalid', 'true');
    await expect(field).toHaveAccessibleDescription(message);
  }

  async expectAccessible() {
    // Colours in mid-transition would be judged too.
    await this.page.waitForFunction(() =>
      document.getAnimations().every(a => a.playState !== 'running'),
    );
    const { violations } = await new AxeBuilder({ page: this.page }).analyze();
    const serious = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .map(({ id, nodes }) => ({
        id,
        nodes: nodes.map(node => `${node.html} ${node.failureSummary}`),
      }));
    expect(serious).toEqual([]);
  }
}

export const test = base.extend<{
  /** Opens an offering's form, once the portal has found the offering. */
  openForm(
    offering: string,
    search?: Record<string, string>,
    user?: string,
  ): Promise<FormPage>;
}>({
  openForm: ({ openAs, portal }, use) =>
    use(async (offering, search = {}, user = 'team-a-dev') => {
      const params = { cluster: 'local', offering };
      await expect(async () => {
        expect(
          (await portal.as(user).getOffering({ params })).problem,
        ).toBeUndefined();
      }).toPass();
      const query = new URLSearchParams(search);
      const form = new FormPage(
        await openAs(
          user,
          `/infrastructure/offerings/local/${offering}?${query}`,
        ),
      );
      await form.showSettings();
      return form;
    }),
});

export const DB_INSTANCE = 'dbinstances.database.example.org';
export const dbInstance = (name: string, namespace = 'team-a') => ({
  apiVersion: 'database.example.org/v1alpha1',
  kind: 'DbInstance',
  metadata: { name, namespace },
});
