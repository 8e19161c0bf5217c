import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename } from 'node:path';
import { finished } from 'node:stream';
import { json } from 'node:stream/consumers';
import * as v from 'valibot';
import { InputError } from '../errors.ts';
import { encodePng } from '../image/png-writer.ts';
import { formatInput } from '../load/input-file.ts';
import { openSource } from '../load/open-source.ts';
import { createRenderer } from '../renderer/renderer.ts';
import { PAGE_FILES } from './page.ts';
import { frameRequest, type FrameRequest } from './protocol.ts';
import { Session, type SessionOptions } from './session.ts';

export interface PreviewOptions extends SessionOptions {
  /** Default: any that is free. */
  readonly port?: number;
  readonly threads?: number;
}

export interface Preview extends AsyncDisposable {
  readonly url: string;
}

type Handler = (request: IncomingMessage, response: ServerResponse) => unknown;

const LONGEST_REQUEST = 1 << 20;

const HEADERS = new Map([
  ['cache-control', 'no-store'],
  ['content-security-policy', "default-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'"],
  ['cross-origin-resource-policy', 'same-origin'],
  ['x-content-type-options', 'nosniff'],
]);

/** A request that is answered with a status and a line of text. */
class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** Serves a page on 127.0.0.1 that shows the frames of `input`. No path that it is asked for reaches the disk. */
export async function startPreview(input: string, options: PreviewOptions = {}): Promise<Preview> {
  openSource(input, options.load ?? {}); // A mistake inside the file is shown in the page, but a wrong name is not.
  await using stack = new AsyncDisposableStack();
  const renderer = stack.use(await createRenderer({ threads: options.threads }));
  const routes = routesOf(stack.use(new Session(input, renderer, options)), basename(input));

  const server = createServer(async (request, response) => {
    response.setHeaders(HEADERS);
    try {
      checkOwnPage(request);
      const handler = routes.get(`${request.method} ${request.url}`);
      if (!handler) throw new Refusal(404, 'There is nothing here.');
      await handler(request, response);
    } catch (error) {
      const status = error instanceof Refusal ? error.status : error instanceof InputError ? 422 : 500;
      const text = status === 500 ? String((error as Error)?.stack ?? error) : (error as Error).message;
      send(response, 'text/plain; charset=utf-8', [text], status);
    }
  });
  await once(server.listen(options.port ?? 0, '127.0.0.1'), 'listening').catch((error: NodeJS.ErrnoException) => {
    const problem = `${options.port} cannot be used (${error.code})`;
    throw new InputError({ place: 'port', problem, fix: 'Choose another, or leave it out' }, { cause: error });
  });
  stack.defer(async () => {
    server.close().closeAllConnections();
    await once(server, 'close');
  });

  const running = stack.move();
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}/`, [Symbol.asyncDispose]: () => running.disposeAsync() };
}

function routesOf(session: Session, name: string): Map<string, Handler> {
  const listeners = new Set<ServerResponse>();
  const announce = (listener: ServerResponse) => listener.write(`data: ${JSON.stringify(name)}\n\n`);
  session.onChange = () => listeners.forEach(announce);

  const routes = new Map<string, Handler>();
  for (const { path, type, text } of PAGE_FILES) {
    routes.set(`GET ${path}`, (_, response) => send(response, `${type}; charset=utf-8`, [text]));
  }
  return routes
    .set('GET /changes', (_, response) => {
      listeners.add(response.on('close', () => listeners.delete(response)));
      announce(response.writeHead(200, { 'content-type': 'text/event-stream' }));
    })
    .set('GET /input', (_, response) => send(response, 'application/json', [formatInput(session.recording)]))
    .set('POST /frame', async (request, response) => {
      const { frame, report } = await session.draw(await readFrameRequest(request));
      const header = Buffer.from(JSON.stringify(report));
      send(response, 'application/octet-stream', [Uint32Array.of(header.length), header, frame.pixels]);
      finished(response, () => session.release(frame));
    })
    .set('POST /png', async (request, response) => {
      const { frame } = await session.draw(await readFrameRequest(request));
      send(response, 'image/png', [await encodePng(frame)]);
      session.release(frame);
    });
}

/** The host stops a site whose name is made to point here, and the origin stops one that calls across. */
function checkOwnPage({ headers, socket, url }: IncomingMessage): void {
  const ownHosts = ['127.0.0.1', 'localhost'].map((name) => new URL(`http://${name}:${socket.localPort}`).host);
  const ownOrigin = headers.origin === undefined || headers.origin === `http://${headers.host}`;
  const followedLink = url === '/' && headers['sec-fetch-dest'] === 'document';
  const ownSite = followedLink || ['none', 'same-origin', undefined].includes(headers['sec-fetch-site']);
  if (ownHosts.includes(headers.host ?? '') && ownOrigin && ownSite) return;
  throw new Refusal(403, `The preview answers only its own page, at http://${ownHosts[0]}/.`);
}

async function readFrameRequest(request: IncomingMessage): Promise<FrameRequest> {
  if (!(Number(request.headers['content-length']) <= LONGEST_REQUEST)) {
    throw new Refusal(413, `A request must state its length, of at most ${LONGEST_REQUEST} bytes.`);
  }
  const parsed = v.safeParse(frameRequest, await json(request).catch(() => undefined));
  if (parsed.success) return parsed.output;
  throw new Refusal(400, v.summarize(parsed.issues));
}

function send(response: ServerResponse, type: string, parts: readonly (string | ArrayBufferView)[], status = 200) {
  const chunks = parts.map((part) =>
    typeof part === 'string' ? Buffer.from(part) : new Uint8Array(part.buffer, part.byteOffset, part.byteLength),
  );
  const length = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
  response.writeHead(status, { 'content-type': type, 'content-length': length });
  for (const chunk of chunks) response.write(chunk);
  response.end();
}
