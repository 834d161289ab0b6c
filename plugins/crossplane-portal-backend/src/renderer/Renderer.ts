import { launch, type Launch } from './launch';
import {
  decodeResponse,
  encodeRequest,
  type RenderInput,
  type RenderOutput,
} from './protocol';
import { RendererError } from './RendererError';

/** `crossplane internal render` is no stable interface. It came with the first of these. */
export const TESTED_VERSIONS = ['v2.3'];
const MAX_OUTPUT_MIB = 16;
const EXIT_FATAL = 3;
/** Ends a renderer whose backend died before it could. */
const ORPHAN_TIMEOUT = '5m';

/** A message may quote whatever the functions were given. */
export type RenderResult =
  | { type: 'rendered'; output: RenderOutput }
  /** A function refused. The output says what it had asked for until then. */
  | { type: 'fatal'; message: string; output: RenderOutput }
  | { type: 'failed'; message: string };

/** Runs Crossplane's binary. Objects reach it through pipes only, and nothing that it prints is logged. */
export class Renderer {
  #version?: string;

  constructor(private readonly binary: string) {}

  /** Such as `v2.3.4`. It throws unless that version can render. */
  async version(signal: AbortSignal): Promise<string> {
    if (this.#version) return this.#version;
    const { stdout } = await this.#run(['--version'], signal);
    const [version, major, minor] =
      /^v(\d+)\.(\d+)\.[\w.+-]+/.exec(stdout.toString()) ?? [];
    if (!version)
      throw new RendererError(
        "The renderer gives no version. It must be Crossplane's own binary, not its command-line tool.",
      );
    if (Number(major) !== 2 || Number(minor) < 3)
      throw new RendererError(
        `The renderer is Crossplane ${version}, and previews need v2.3 or a later v2.`,
      );
    this.#version = version;
    return version;
  }

  async render(
    input: RenderInput,
    signal: AbortSignal,
    by?: Launch,
  ): Promise<RenderResult> {
    await this.version(signal);
    const { status, stdout, stderr } = await this.#run(
      ['internal', 'render', `--timeout=${ORPHAN_TIMEOUT}`],
      signal,
      encodeRequest(input),
      by,
    );
    const complaint = stderr
      .toString()
      .replace(/^.*?error: (cannot render composite resource: )?/s, '')
      .trim();
    if (status !== 0 && status !== EXIT_FATAL)
      return { type: 'failed', message: complaint || `exit status ${status}` };
    let output: RenderOutput;
    try {
      output = decodeResponse(stdout);
    } catch {
      throw new RendererError("The renderer's reply could not be read.");
    }
    if (status === 0) return { type: 'rendered', output };
    // The same words as on standard error, where lines are indented.
    const message = output.events.at(-1)?.message ?? complaint;
    return { type: 'fatal', message, output };
  }

  async #run(
    args: string[],
    signal: AbortSignal,
    input?: Uint8Array,
    by = launch,
  ) {
    signal.throwIfAborted();
    const maxBuffer = MAX_OUTPUT_MIB * 2 ** 20;
    const ended = await by(
      { binary: this.binary, args, input, maxBuffer },
      signal,
    );
    signal.throwIfAborted();
    const { status, stdout, stderr } = ended;
    if (typeof status !== 'number')
      throw new RendererError(whyItEnded(status, ended.signal));
    return { status, stdout, stderr };
  }
}

function whyItEnded(code?: string | null, signal?: string | null): string {
  if (code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER')
    return `The renderer wrote more than ${MAX_OUTPUT_MIB} MiB.`;
  return code
    ? `The renderer could not be started (${code}).`
    : `The renderer was ended by ${signal}.`;
}
