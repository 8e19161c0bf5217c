// A thread that takes tasks for as long as its renderer lives. It never returns to its event loop.
import { receiveMessageOnPort, workerData, type MessagePort } from 'node:worker_threads';
import { MemoryViews } from '../pipeline/heap.ts';
import type { KernelModule } from '../pipeline/kernel-library.ts';
import { Pass } from '../pipeline/records.ts';
import { TaskQueue } from '../pipeline/task-queue.ts';
import { TaskRunner } from '../pipeline/task-runner.ts';

export interface WorkerSetup {
  readonly memory: WebAssembly.Memory;
  readonly workspace: number;
  readonly port: MessagePort;
}

/** Each is sent before the tasks that need it. */
export type WorkerMessage = KernelModule | 'memory grew' | 'forget kernels';

const { memory, workspace, port } = workerData as WorkerSetup;
const views = new MemoryViews(memory);
const runner = new TaskRunner(views, workspace);
const queue = new TaskQueue(memory);
let [messagesRead, lastFrame] = [0, -1];

function catchUp(): void {
  const messagesSent = views.words[Pass.messages >> 2];
  if (messagesRead !== messagesSent) {
    for (let received; (received = receiveMessageOnPort(port));) read(received.message);
    messagesRead = messagesSent;
  }
  if (lastFrame === views.words[Pass.frame >> 2]) return;
  lastFrame = views.words[Pass.frame >> 2];
  Atomics.add(views.words, Pass.helpers >> 2, 1);
}

function read(message: WorkerMessage): void {
  if (message === 'forget kernels') runner.kernels.clear();
  else if (message !== 'memory grew') runner.kernels.add(message);
  else {
    memory.grow(0); // This thread may not have heard of the new size yet.
    views.refresh();
  }
}

for (;;) {
  let done = 0;
  // No phase can follow until this thread has reported, so all of these tasks are of one.
  for (let task; (task = queue.take()) >= 0; done++) {
    if (done === 0) catchUp();
    runner.run(task);
  }
  if (done > 0) queue.reportDone(done);
  queue.waitForTasks();
}
