import { accessSync, constants, readFileSync, realpathSync, statfsSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";

const SHARED =
  /^(?:nfs\d?|cifs|smb\w*|9p|afs|ceph|lustre|glusterfs|vboxsf|fuse\.(?:sshfs|rclone|s3fs|gcsfuse|glusterfs|ceph-fuse|davfs))$/;

/** The type of the file system that holds a path, by a table in the form of /proc/mounts. */
export function fileSystemIn(mounts: string, path: string): { type: string; shared: boolean } | undefined {
  const [, , type] =
    mounts
      .split("\n")
      .map((line) => line.split(" ").map((field) => field.replaceAll("\\040", " ")))
      .filter(([, point]) => point && join(path, "/").startsWith(join(point, "/")))
      .sort(([, a = ""], [, b = ""]) => a.length - b.length)
      .at(-1) ?? [];
  return type ? { type, shared: SHARED.test(type) } : undefined;
}

/** Undefined where the system does not say, as on macOS. */
export function fileSystemOf(folder: string): ReturnType<typeof fileSystemIn> {
  const path = realpathSync(folder);
  if (path.startsWith("\\\\")) return { type: "a Windows share", shared: true };
  return process.platform === "linux" ? fileSystemIn(readFileSync("/proc/mounts", "utf8"), path) : undefined;
}

export function freeBytes(folder: string): number {
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize;
}

function isRunnable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Whether a program could be started. It is not run. */
export function isInstalled(program: string): boolean {
  const folders = /[\\/]/.test(program) ? [""] : (process.env.PATH ?? "").split(delimiter);
  return folders.some((folder) => ["", ".exe"].some((extension) => isRunnable(join(folder, program + extension))));
}
