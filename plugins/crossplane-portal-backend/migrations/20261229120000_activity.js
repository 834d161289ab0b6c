// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async knex => {
  await knex.schema.createTable('activity_scopes', table => {
    table.comment('All that decides who may see an entry of the activity');
    table.string('id', 22).primary();
    table.text('scope').notNullable().comment('JSON');
    table.bigInteger('used_at').notNullable();
  });
  await knex.schema.createTable('activity', table => {
    table.comment('Changes, changes of health, and reveals');
    table.uuid('id').primary().comment('Version 7, so it sorts by time');
    table.string('scope', 22).notNullable();
    table.string('type', 16).notNullable();
    table.string('resource', 640).notNullable();
    table.string('uid', 63);
    table.string('state', 32);
    table.text('actor');
    table.text('search').notNullable();
    table.string('pull_request', 2048).unique();
    table
      .string('open_for', 640)
      .index()
      .comment('Its resource, until it has ended and a watch has shown it');
    table.bigInteger('due_at').index().comment('When it needs a job');
    table.integer('revision').notNullable();
    table.text('entry', 'longtext').notNullable().comment('JSON');
    table.index(['scope', 'id']);
    table.index(['resource', 'id']);
    table.index(['state', 'id']);
  });
  await knex.schema.createTable('seen_settings', table => {
    table.comment('Each resource as the history last saw it, without secrets');
    table.string('cluster', 63).notNullable();
    table.string('uid', 63).notNullable();
    table.string('resource', 640).notNullable();
    table.string('version', 64).notNullable();
    table.string('mark', 22).notNullable();
    table.bigInteger('deleted_at');
    table.text('seen', 'longtext').notNullable().comment('JSON');
    table.primary(['cluster', 'uid']);
  });
  await knex.schema.createTable('recorded_clusters', table => {
    table.comment('What is older than this has no record of its creation');
    table.string('cluster', 63).primary();
    table.bigInteger('since').notNullable();
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async knex => {
  await knex.schema.dropTable('recorded_clusters');
  await knex.schema.dropTable('seen_settings');
  await knex.schema.dropTable('activity');
  await knex.schema.dropTable('activity_scopes');
};
