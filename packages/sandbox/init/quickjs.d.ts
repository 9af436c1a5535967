// The parts of QuickJS's own modules that init uses. /etc/init.js in the image makes them global.

interface QuickJsStat {
  dev: number;
  ino: number;
  mode: number;
  nlink: number;
  size: number;
  blocks: number;
  ctime: number;
  mtime: number;
}

interface QuickJsFile {
  puts(text: string): void;
  flush(): void;
  /** Returns a negated errno on failure. */
  close(): number;
  error(): boolean;
}

declare const os: {
  O_RDONLY: number;
  O_WRONLY: number;
  O_RDWR: number;
  O_CREAT: number;
  O_APPEND: number;
  S_IFMT: number;
  S_IFREG: number;
  S_IFDIR: number;
  SIGCHLD: number;
  WNOHANG: number;
  /** These return a negated errno on failure. */
  open(path: string, flags: number, mode?: number): number;
  close(fd: number): number;
  read(fd: number, buffer: ArrayBuffer, offset: number, length: number): number;
  write(fd: number, buffer: ArrayBuffer, offset: number, length: number): number;
  seek(fd: number, offset: number, whence: number): number;
  remove(path: string): number;
  rename(from: string, to: string): number;
  mkdir(path: string, mode?: number): number;
  utimes(path: string, accessedMs: number, modifiedMs: number): number;
  kill(pid: number, signal: number): number;
  /** These return the result and an errno. */
  stat(path: string): [QuickJsStat, number];
  lstat(path: string): [QuickJsStat, number];
  readdir(path: string): [string[], number];
  readlink(path: string): [string, number];
  waitpid(pid: number, options: number): [pid: number, status: number];
  pipe(): [read: number, write: number] | null;
  sleep(ms: number): void;
  now(): number;
  signal(signal: number, handler: (() => void) | null): void;
  setReadHandler(fd: number, handler: (() => void) | null): void;
  setTimeout(handler: () => void, ms: number): number;
  clearTimeout(timer: number): void;
};

declare const std: {
  out: QuickJsFile;
  SEEK_SET: number;
  fdopen(fd: number, mode: string): QuickJsFile;
  strerror(errno: number): string;
  exit(code: number): never;
};
