import { readFileSync, readlinkSync } from "node:fs";
import { hostname } from "node:os";

function fromProc(read: () => string): string {
  try {
    return read();
  } catch {
    return "";
  }
}

// Containers can share a host name and still number their processes apart.
const host = hostname() + fromProc(() => readlinkSync("/proc/self/ns/pid")).replace(/\D+/g, "-");

/** Names this process to others that share a book. */
export const thisProcess = `${process.pid}@${host}`;

/** True only for a process of this host that has ended. Of one elsewhere nothing is known. */
export function isGone(name: string): boolean {
  const [pid, where] = name.split("@");
  if (where !== host || name === thisProcess) return false;
  try {
    process.kill(Number(pid), 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
  // A killed process that nobody has reaped yet still answers signal 0.
  return /\) Z /.test(fromProc(() => readFileSync(`/proc/${pid}/stat`, "utf8")));
}
