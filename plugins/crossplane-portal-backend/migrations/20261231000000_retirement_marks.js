// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async knex => {
  await knex.schema.createTable('retirement_marks', table => {
    table.comment('What was done about a resource that could be retired');
    table.string('cluster').notNullable();
    table.string('uid').notNullable();
    table.bigInteger('snoozed_until');
    table.bigInteger('notified_at');
    table.primary(['cluster', 'uid']);
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async knex => {
  await knex.schema.dropTable('retirement_marks');
};
