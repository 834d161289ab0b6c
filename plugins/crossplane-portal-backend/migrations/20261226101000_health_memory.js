// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async knex => {
  await knex.schema.createTable('health_memories', table => {
    table.comment('What the judgement of each resource remembers');
    table.string('cluster', 63).notNullable();
    table.string('uid', 63).notNullable();
    table.bigInteger('version').notNullable();
    table.text('memory').notNullable();
    table.primary(['cluster', 'uid']);
  });
  await knex.raw(
    `insert into health_memories (cluster, uid, version, memory)
     select cluster, uid, 1, '{"wasReady":true}' from resource_health
     where health in ('ready', 'updating', 'degraded') 
       or (told in ('ready', 'recovered') and (health <> 'paused' or told_at > 0))`,
  );
  await knex.schema.alterTable('resource_health', table => {
    table.string('told_cause').comment('The cause that was last announced');
  });
  await knex.schema.createTable('told_causes', table => {
    table.comment('Whichever replica inserts a row tells the platform team');
    table.string('cluster', 63).notNullable();
    table.string('cause').notNullable();
    table.primary(['cluster', 'cause']);
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async knex => {
  await knex.schema.dropTable('told_causes');
  await knex.schema.alterTable('resource_health', table => {
    table.dropColumn('told_cause');
  });
  await knex.schema.dropTable('health_memories');
};
