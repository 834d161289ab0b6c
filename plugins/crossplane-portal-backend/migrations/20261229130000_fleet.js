// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async knex => {
  await knex.schema.createTable('job_leases', table => {
    table.comment('Which replica runs an impact or a rollout');
    table.string('job', 36).primary();
    table.string('holder', 36).notNullable();
    table.bigInteger('expires_at').notNullable();
  });
  await knex.schema.createTable('impacts', table => {
    table.string('id', 36).primary();
    table.string('cluster', 63).notNullable();
    table.string('offering', 253).notNullable();
    table.string('state', 16).notNullable().index();
    table.bigInteger('created_at').notNullable();
    table.bigInteger('ended_at');
    table.text('request').notNullable().comment('JSON');
    table.text('candidate').comment('JSON: what was posted, while it runs');
  });
  await knex.schema.createTable('impact_resources', table => {
    table.string('impact', 36).notNullable();
    table.integer('position').notNullable();
    table.string('name', 320).notNullable().comment('namespace/name');
    table.text('resource').notNullable().comment('JSON');
    table.string('outcome', 16).comment('unchanged, gone, or its group');
    table.text('effect').comment('JSON, the same throughout a group');
    table.text('preview').comment('JSON');
    table.primary(['impact', 'position']);
  });
  await knex.schema.createTable('rollouts', table => {
    table.string('id', 36).primary();
    table.string('cluster', 63).notNullable();
    table.string('offering', 253).notNullable();
    table.boolean('due').notNullable().index().comment('A job has work on it');
    table.string('holds', 330).unique().comment('What no other may run for');
    table.integer('version').notNullable();
    table.bigInteger('created_at').notNullable();
    table.bigInteger('updated_at').notNullable();
    table.text('data').notNullable().comment('JSON');
  });
  await knex.schema.createTable('rollout_resources', table => {
    table.string('rollout', 36).notNullable();
    table.integer('position').notNullable();
    table.string('state', 24).notNullable();
    table.text('data').notNullable().comment('JSON');
    table.primary(['rollout', 'position']);
  });
  await knex.schema.createTable('lost_parts', table => {
    table.comment('Parts that were deleted as their resource changed revision');
    table.string('cluster', 63).notNullable();
    table.string('revision', 253).notNullable();
    table.string('uid', 64).notNullable().comment('Of the XR');
    table.string('part', 64).notNullable().comment('A digest');
    table.string('kind', 253).notNullable();
    table.string('resource', 640).notNullable();
    table.bigInteger('at').notNullable();
    table.boolean('told').notNullable().index();
    table.primary(['cluster', 'revision', 'uid', 'part']);
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async knex => {
  await knex.schema.dropTable('lost_parts');
  await knex.schema.dropTable('rollout_resources');
  await knex.schema.dropTable('rollouts');
  await knex.schema.dropTable('impact_resources');
  await knex.schema.dropTable('impacts');
  await knex.schema.dropTable('job_leases');
};
