// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async knex => {
  await knex.schema.createTable('keys', table => {
    table.comment('Random keys that all replicas share');
    table.string('purpose', 64).primary();
    table.string('value', 128).notNullable();
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async knex => {
  await knex.schema.dropTable('keys');
};
