// dsh-memory's plugin for DeepSeek Harness. It forwards; what to keep and recall is the engine's to decide.
// A throw fails the person's turn and a stray rejection ends dsh, so every entry point catches everything.
import { spawn } from 'node:child_process';
import { createCipheriv, createHash, randomBytes, randomUUID } from 'node:crypto';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';

export const name = 'dsh-memory-pool';
export const inject = ['tools'];

const AGENT = 'dsh';
const SOURCE = 'plugin:dsh-memory';
const TOOL_WAIT_MS = 30_000;
const START_WAIT_MS = 30_000;
const DIAL_PAUSE_MS = 20;
const RENAME_TRIES = process.platform === 'win32' ? 30 : 1;
const RENAME_PAUSE_MS = 10;
const ARGUMENT_CHARS = 1000;

const readText = (file) => fs.readFileSync(file, 'utf8').replace(/^\uFEFF/, '');
// Read at each use, because an upgrade rewrites it while dsh runs.
const readSetup = () => JSON.parse(readText(new URL('setup.json', import.meta.url)));
// Half an emoji is not valid UTF-8.
const toJson = (value) => JSON.stringify(value, (_, part) => (typeof part === 'string' ? part.toWellFormed() : part));
const clip = (text, limit) => (text.length > limit ? `${text.slice(0, limit / 2 - 1)}\n${text.slice(-limit / 2)}` : text);
const textOf = (message) => message.content.flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n');
const isHuman = (message) => message.source?.kind === 'user';
const isOurs = ({ source }) => source?.kind === SOURCE || source?.plugin === name;
const isSubagent = ({ header }) => header.origin === 'subagent' || header.delegationDepth > 0;

function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function within(ms, promise) {
  let timer;
  const late = new Promise((_, reject) => {
    timer = setTimeout(reject, ms, new Error(`The engine did not answer within ${ms} ms.`));
  });
  return Promise.race([promise, late]).finally(() => clearTimeout(timer));
}

/** The pool's folder, as base/paths.py finds it. */
function poolFolder({ pointer, pool }) {
  return fs.existsSync(pointer) ? readText(pointer).trim() : pool;
}

function canonical(folder) {
  const absolute = path.resolve(folder.replace(/^~(?=$|[\\/])/, os.homedir()));
  const real = attempt(() => fs.realpathSync.native(absolute)) ?? absolute;
  return path.join(process.platform === 'win32' ? real.toLowerCase() : real, path.sep);
}

/** As wire/gate.py: unmasked text must not reach the disk while paused or off, even with no engine to ask. */
function mayRecord(setup, cwd) {
  const files = ['config.json', 'config.last-good.json'].map((file) => path.join(poolFolder(setup), file));
  const [config, lastGood] = files.map((file) => attempt(() => JSON.parse(readText(file))));
  const { paused, workspaces } = config ?? lastGood ?? { paused: fs.existsSync(files[0]) };
  const [innermost] = Object.entries(workspaces ?? {})
    .map(([folder, mode]) => ({ folder: canonical(folder), mode }))
    .filter(({ folder }) => cwd && canonical(cwd).startsWith(folder))
    .sort((a, b) => b.folder.length - a.folder.length);
  return !paused && innermost?.mode !== 'off';
}

/** Windows refuses while a virus scanner has the new file open. */
function rename(from, to, tries = RENAME_TRIES) {
  try {
    fs.renameSync(from, to);
  } catch (error) {
    if (tries === 1) throw error;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RENAME_PAUSE_MS);
    rename(from, to, tries - 1);
  }
}

let lastPostNs = 0n;

/** Seals a command into the inbox, as wire/inbox.py does. Synchronous, because dsh may exit right after a turn. */
function post(setup, command, { durable }) {
  const pool = poolFolder(setup);
  const key = fs.readFileSync(path.join(pool, 'key.bin'));
  const id = randomBytes(16).toString('hex');
  const iv = randomBytes(12);
  const cipher = createCipheriv('aes-256-gcm', key, iv).setAAD(Buffer.from('dsh-memory:v2:inbox'));
  const plain = toJson({ id, at: new Date().toISOString(), command });
  const data = Buffer.concat([cipher.update(plain, 'utf8'), cipher.final()]);
  const envelope = toJson({
    format: 'dsh-memory', version: 2, encrypted: true, alg: 'aes-256-gcm', poolVersion: 1,
    keyId: createHash('sha256').update('dsh-memory key id').update(key).digest('hex').slice(0, 16),
    iv: iv.toString('base64'), tag: cipher.getAuthTag().toString('base64'), data: data.toString('base64'),
  });
  const nowNs = BigInt(Date.now()) * 1_000_000n;
  lastPostNs = nowNs > lastPostNs ? nowNs : lastPostNs + 1n;
  const inbox = path.join(pool, 'inbox');
  const temporary = path.join(inbox, `.${id}.tmp`);
  fs.mkdirSync(inbox, { recursive: true, mode: 0o700 });
  try {
    fs.writeFileSync(temporary, envelope, { mode: 0o600, flush: durable });
    rename(temporary, path.join(inbox, `${String(lastPostNs).padStart(20, '0')}-${id}.json`));
  } finally {
    fs.rmSync(temporary, { force: true });
  }
  return id;
}

/** Starts `serve`, without the agent's credentials. It leaves at once, with 0, if as new an engine is running. */
function serve({ command: [program, ...args], home }, onFailure = () => {}) {
  const env = Object.fromEntries(Object.entries(process.env).filter(([key]) => !/KEY|TOKEN|SECRET|PASSWORD/i.test(key)));
  const options = { cwd: home, env: { ...env, DSH_HOME: home }, detached: true, stdio: 'ignore', windowsHide: true };
  spawn(program, [...args, 'serve'], options).on('error', onFailure).on('exit', (code) => code === 0 || onFailure()).unref();
}

/** One connection to the engine, which it starts on demand. Being connected keeps the engine up. */
class Engine {
  starting = false;
  wasStartedHere = false;
  #connection;
  #noStartBefore = 0;
  #waiting = new Map();
  #lastId = 0;

  connect() {
    return (this.#connection ??= this.#open().catch((error) => {
      this.#connection = undefined;
      throw error;
    }));
  }

  async call(method, params) {
    // Every method only reads, so a request that a leaving engine dropped is simply sent again.
    const answer = (await this.#send(method, params)) ?? (await this.#send(method, params));
    if (!answer) throw new Error('The engine stopped before it answered; run `dsh-memory doctor`.');
    this.starting = false;
    if (answer.error) throw new Error(answer.error.message);
    return answer.result;
  }

  close() {
    this.#noStartBefore = Infinity;
    this.#connection?.then((socket) => socket.end(), () => {});
  }

  async #send(method, params) {
    const socket = await this.connect();
    const id = ++this.#lastId;
    socket.write(`${toJson({ jsonrpc: '2.0', id, method, params })}\n`);
    return new Promise((resolve) => this.#waiting.set(id, resolve));
  }

  #receive(answer) {
    this.#waiting.get(answer.id)(answer);
    this.#waiting.delete(answer.id);
  }

  async #open() {
    const setup = readSetup();
    const socket = (await this.#dial(setup.socket)) ?? (await this.#start(setup));
    // Not readline, which also ends a line at the U+2028 that a memory may hold.
    let unfinished = '';
    socket.setEncoding('utf8').on('data', (chunk) => {
      const lines = (unfinished + chunk).split('\n');
      unfinished = lines.pop();
      for (const line of lines) attempt(() => this.#receive(JSON.parse(line)));
    });
    socket.on('close', () => {
      this.#connection = undefined;
      for (const resolve of this.#waiting.values()) resolve(undefined);
      this.#waiting.clear();
    });
    return socket.unref();
  }

  #dial(address) {
    return new Promise((resolve) => {
      // A long home puts the socket under /tmp, where someone else could have made the folder.
      const owner = process.getuid && attempt(() => fs.lstatSync(path.dirname(address)).uid);
      if (owner !== process.getuid?.()) return resolve(undefined);
      const socket = net.connect(address, () => resolve(socket)).on('error', () => resolve(undefined));
    });
  }

  async #start(setup) {
    let failed = Date.now() < this.#noStartBefore;
    if (!failed) {
      serve(setup, () => (failed = true));
      this.starting = this.wasStartedHere = true;
    }
    for (const giveUp = Date.now() + START_WAIT_MS; !failed && Date.now() < giveUp; ) {
      await new Promise((resolve) => setTimeout(resolve, DIAL_PAUSE_MS).unref());
      const socket = await this.#dial(setup.socket);
      if (socket) return socket;
    }
    this.starting = false;
    if (Date.now() >= this.#noStartBefore) this.#noStartBefore = Date.now() + START_WAIT_MS;
    throw new Error('The engine could not be started; run `dsh-memory doctor`.');
  }
}

/** An event without the bulk that capture never reads: reasoning, streams, images and file contents. */
function slim({ type, time, data, surfaceOp }, limit) {
  const blocks = (content) => content.map((block) => ({
    type: block.type,
    text: block.type === 'text' ? clip(block.text, limit) : undefined,
  }));
  const shortened = (json) => attempt(() => JSON.stringify(
    JSON.parse(json, (_, part) => (typeof part === 'string' ? clip(part, ARGUMENT_CHARS) : part)),
  ));
  const kept = {
    'turn/start': () => data,
    'user/message': () => isHuman(data) && { source: { kind: 'user' }, content: blocks(data.content) },
    'assistant/message': () => ({ turn: data.turn, message: { content: blocks(data.message.content) } }),
    'tool/call': () => ({ turn: data.turn, name: data.name, arguments: shortened(data.arguments) }),
    'turn/end': () => ({ turn: data.turn, reason: { kind: data.reason?.kind } }),
  }[type]?.();
  return kept && { type, time, surfaceOp, data: kept };
}

export function apply(ctx, config) {
  const { tools, messageChars, recallWaitMs, startingWaitMs } = { ...readSetup(), ...config };
  const engine = new Engine();
  const turns = new WeakMap(); // session -> {number, events} of its running turn
  const callerOf = (session) => ({
    agent: AGENT,
    session: session?.id ?? '',
    turn: String(turns.get(session)?.number ?? ''),
    cwd: session?.header.cwd ?? '',
  });

  function record(command, cwd, durable = false) {
    const setup = readSetup();
    if (mayRecord(setup, cwd)) post(setup, command, { durable });
  }

  function report(error, session) {
    attempt(() => record({ op: 'problem', agent: AGENT, message: error.message }, session?.header.cwd));
  }

  /** Appends to `found` as answers come, so that a late recall does not cost the index. */
  async function lookUp(session, prompt, found) {
    const history = session.deriveMessages();
    const ours = history.filter(isOurs).map((message) => message.source);
    const seen = ours.flatMap((source) => source.ids ?? []);
    const where = { session: session.id, cwd: session.header.cwd };
    if (!ours.some((source) => source.form === 'catalog')) {
      const index = await engine.call('opening', where);
      found.push({ ...index, form: 'index', reset: ours.length === 0 });
      seen.push(...index.injected);
    }
    const earlier = history.findLast(isHuman);
    const previous = earlier ? clip(textOf(earlier), messageChars) : '';
    found.push({ ...(await engine.call('recall', { ...where, prompt, seen, previous })), form: 'recall', query: prompt });
  }

  function deliver(session, { message, injected: ids, candidates, form, query, reset }) {
    const reasons = candidates && ids.map((id) => candidates.find((one) => one.id === id)?.reasons.join('; ') ?? '');
    const command = { op: 'injected', caller: callerOf(session), form, ids, reasons, query, reset, chars: message.length };
    attempt(() => record(command, session.header.cwd));
    const kind = session.header.version >= 4 ? { kind: SOURCE } : { kind: 'plugin', plugin: name };
    const source = { ...kind, form: form === 'index' ? 'catalog' : 'recall', ids };
    return { id: randomUUID(), role: 'user', content: [{ type: 'text', text: message }], source };
  }

  async function additions({ agent: { session }, messages, step }) {
    const prompts = messages.filter(isHuman);
    if (step !== 1 || !prompts.length || isSubagent(session)) return [];
    const found = [];
    const asked = lookUp(session, clip(prompts.map(textOf).join('\n'), messageChars), found);
    try {
      await within(recallWaitMs, asked).catch((error) => {
        if (!engine.starting) throw error;
        engine.starting = false; // one long wait for each start
        return within(startingWaitMs - recallWaitMs, asked);
      });
    } catch (error) {
      report(error, session);
    }
    return found.filter((one) => one.message).map((one) => deliver(session, one));
  }

  function capture(session, event) {
    if (event.type === 'turn/start') turns.set(session, { number: event.data.turn, events: [] });
    const events = turns.get(session)?.events;
    const kept = events && !isSubagent(session) && slim(event, messageChars);
    if (!kept) return;
    events.push(kept);
    if (event.type !== 'turn/end') return;
    turns.delete(session);
    record({ op: 'dsh-events', header: session.header, events }, session.header.cwd, true);
    engine.connect().catch(() => {});
  }

  async function runTool(tool, args, session) {
    const caller = callerOf(session);
    let answer = await within(TOOL_WAIT_MS, engine.call('tool', { name: tool, arguments: args ?? {}, ...caller }));
    if (answer.command) {
      const id = post(readSetup(), answer.command, { durable: true });
      answer = await within(TOOL_WAIT_MS, engine.call('tool_result', { id, ...caller })).catch((error) => {
        throw new Error(`${error.message} The change is queued and will be applied later; do not repeat it.`);
      });
    }
    if (answer.isError) throw new Error(answer.text);
    return answer.text;
  }

  ctx.on('agent/pre-step', async (payload, next) => {
    const decision = await next();
    if (decision.kind !== 'enter') return decision;
    const added = await additions(payload).catch((error) => report(error, payload.agent?.session));
    return added?.length ? { ...decision, messages: [...decision.messages, ...added] } : decision;
  });
  ctx.on('session/event', (session, event) => {
    try {
      capture(session, event);
    } catch (error) {
      report(error, session);
    }
  });
  for (const tool of tools) {
    try {
      ctx.tools.register({
        ...tool,
        output: { schema: { type: 'string' }, render: (_, text) => [{ type: 'text', text }] },
        execute: (args, exec) => runTool(tool.name, args, exec.agent?.session),
      });
    } catch (error) {
      report(new Error(`The ${tool.name} tool is not offered (${error.message}); run \`dsh-memory connect dsh\`.`));
    }
  }
  ctx.effect(() => () => engine.close());
  // An engine that was already up may date from before an upgrade, and would otherwise be kept up for good.
  engine.connect().then(() => engine.wasStartedHere || serve(readSetup())).catch(() => {});
}
