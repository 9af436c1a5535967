// The system calls that a site's container may make. Docker's own profile would refuse the launcher its
// namespaces and mounts. Inside each arena, the filter of local/seccomp.ts applies on top of this one.
import { CLONE_NEWTIME } from "../local/seccomp.js";

const ALLOWED = {
  launcher: "mount umount2 mount_setattr open_tree pivot_root sethostname seccomp",
  processes: `clone fork vfork execve execveat exit exit_group wait4 waitid getpid getppid gettid getpgid getpgrp
    setpgid getsid setsid prctl arch_prctl set_tid_address set_robust_list rseq futex futex_waitv membarrier
    pidfd_open getrlimit setrlimit prlimit64 getrusage getpriority ioprio_get getcpu sched_yield
    sched_getaffinity sched_setaffinity sched_getparam sched_getscheduler sched_getattr sched_get_priority_max
    sched_get_priority_min sched_setscheduler`,
  tracing: "ptrace process_vm_readv kcmp",
  identity: `getuid geteuid getresuid getgid getegid getresgid getgroups setuid setreuid setresuid setfsuid setgid
    setregid setresgid setfsgid setgroups capget capset chroot`,
  signals: `kill tkill tgkill pidfd_send_signal rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend
    rt_sigtimedwait rt_sigqueueinfo rt_tgsigqueueinfo sigaltstack signalfd signalfd4 pause restart_syscall`,
  memory: `brk mmap munmap mremap mprotect madvise mincore msync mlock mlock2 munlock mlockall munlockall shmget
    shmat shmdt shmctl`,
  descriptors: `read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek close close_range dup
    dup2 dup3 fcntl ioctl flock pipe pipe2 sendfile splice tee copy_file_range eventfd eventfd2`,
  files: `open openat openat2 creat stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2
    getdents getdents64 getcwd chdir fchdir mkdir mkdirat rmdir mknod mknodat link linkat symlink symlinkat
    readlink readlinkat unlink unlinkat rename renameat renameat2 chmod fchmod fchmodat fchmodat2 chown fchown
    lchown fchownat umask utime utimes utimensat futimesat truncate ftruncate fallocate fadvise64 readahead sync
    syncfs fsync fdatasync sync_file_range getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr setxattr
    lsetxattr fsetxattr removexattr lremovexattr fremovexattr`,
  waiting: `poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2
    inotify_init inotify_init1 inotify_add_watch inotify_rm_watch`,
  time: `time times gettimeofday clock_gettime clock_getres clock_nanosleep nanosleep alarm getitimer setitimer
    timer_create timer_delete timer_gettime timer_settime timer_getoverrun timerfd_create timerfd_gettime
    timerfd_settime`,
  sockets: `socket socketpair bind listen accept accept4 connect shutdown getsockname getpeername getsockopt
    setsockopt sendto sendmsg sendmmsg recvfrom recvmsg recvmmsg`,
  system: "uname sysinfo getrandom",
};

/** A program that meets this error falls back on an older call, as libc does from clone3 to clone. */
const ENOSYS = 38;

export const SITE_SECCOMP_PROFILE = {
  defaultAction: "SCMP_ACT_ERRNO",
  defaultErrnoRet: ENOSYS,
  syscalls: [
    { action: "SCMP_ACT_ALLOW", names: Object.values(ALLOWED).flatMap((names) => names.split(/\s+/)) },
    ...Object.entries({ unshare: 0, setns: 1 }).map(([name, index]) => ({
      action: "SCMP_ACT_ALLOW",
      names: [name],
      args: [{ index, value: CLONE_NEWTIME, op: "SCMP_CMP_EQ" }],
    })),
    // Docker 20.10 ignores the default error above.
    { action: "SCMP_ACT_ERRNO", errnoRet: ENOSYS, names: ["clone3"] },
  ],
};
