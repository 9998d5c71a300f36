// Loads rows with tedious into the warehouse that the FBCP_ variables name, and prints them back.
const { readFileSync } = require('node:fs');
const { promisify } = require('node:util');
const { Connection, Request, TYPES } = require('tedious');

const env = process.env;
const connection = new Connection({
  server: 'localhost',
  authentication: env.FBCP_ACCESS_TOKEN
    ? { type: 'azure-active-directory-access-token', options: { token: env.FBCP_ACCESS_TOKEN } }
    : { type: 'default', options: { userName: env.FBCP_USER, password: env.FBCP_PASSWORD } },
  options: {
    port: Number(env.FBCP_SERVER.split(',')[1]),
    database: env.FBCP_DATABASE,
    encrypt: true,
    trustServerCertificate: false,
    cryptoCredentialsDetails: { ca: readFileSync(env.FBCP_SERVER_CERTIFICATE) },
  },
});

const call = (method) => promisify(connection[method]).call(connection);

const query = promisify((sql, parameters, done) => {
  const request = new Request(sql, done);
  Object.entries(parameters).forEach(([name, value]) => request.addParameter(name, TYPES.Int, value));
  request.on('row', (cells) => console.log(JSON.stringify(cells.map((cell) => cell.value))));
  connection.execSql(request);
});

const load = promisify((rows, done) => {
  const bulk = connection.newBulkLoad('dbo.node', done);
  bulk.addColumn('id', TYPES.Int, { nullable: false });
  bulk.addColumn('name', TYPES.VarChar, { length: 20, nullable: true });
  bulk.addColumn('price', TYPES.Decimal, { precision: 10, scale: 2, nullable: true });
  bulk.addColumn('at', TYPES.DateTime2, { scale: 3, nullable: true });
  bulk.addColumn('guid', TYPES.UniqueIdentifier, { nullable: true });
  connection.execBulkLoad(bulk, rows);
});

async function main() {
  await call('connect');
  await query(
    'CREATE TABLE dbo.node (id int NOT NULL, name varchar(20), price decimal(10,2), at datetime2(3), guid uniqueidentifier)',
    {},
  );

  await call('beginTransaction');
  await load([
    [1, 'café', -12.5, new Date('2024-02-29T01:02:03.456Z'), '00112233-4455-6677-8899-aabbccddeeff'],
    [2, null, null, null, null],
  ]);
  await call('commitTransaction');

  await call('beginTransaction');
  await load([[3, 'rolled back', null, null, null]]);
  await call('rollbackTransaction');

  await query('SELECT * FROM dbo.node WHERE id >= @first ORDER BY id', { first: 1 });
  await call('reset');
  await query('SELECT COUNT(*) FROM dbo.node', {});
}

main().finally(() => connection.close());
