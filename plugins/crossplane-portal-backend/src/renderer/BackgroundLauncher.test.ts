import { BackgroundLauncher } from './BackgroundLauncher';

describe('BackgroundLauncher', () => {
  const launcher = new BackgroundLauncher();
  const sh = (script: string, signal = new AbortController().signal) =>
    launcher.launch(
      {
        binary: 'sh',
        args: ['-c', script],
        input: Buffer.from('in'),
        maxBuffer: 1000,
      },
      signal,
    );
  afterAll(() => launcher.stop());

  it('runs programs side by side, at a low priority and without the environment', async () => {
    process.env.LAUNCHER_TEST = 'secret';
    const [first, second] = await Promise.all([
      sh('cat; echo "$LAUNCHER_TEST$NODE_CHANNEL_FD"; exit 3'),
      sh('nice'),
    ]);
    expect([first.status, first.stdout.toString()]).toEqual([3, 'in\n']);
    expect(Number(second.stdout.toString())).toBeGreaterThanOrEqual(10);
  });

  it('kills one that is aborted or writes too much', async () => {
    const aborted = new AbortController();
    const sleeping = sh('exec sleep 60', aborted.signal);
    aborted.abort();
    expect((await sleeping).signal).toBe('SIGKILL');
    expect((await sh('exec yes')).status).toBe(
      'ERR_CHILD_PROCESS_STDIO_MAXBUFFER',
    );
  });

  it('answers when its own process dies, and starts another', async () => {
    expect(await sh('kill -KILL $PPID')).toMatchObject({ signal: 'SIGKILL' });
    expect((await sh('true')).status).toBe(0);
  });
});
