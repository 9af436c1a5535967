import type { Technique } from "../technique.js";
import { backdatedProgram } from "./concealment/backdated-program.js";
import { clearedHistory } from "./concealment/cleared-history.js";
import { clearedLogins } from "./concealment/cleared-logins.js";
import { encodedScript } from "./concealment/encoded-script.js";
import { falseFileTimes } from "./concealment/false-file-times.js";
import { forgedCommit } from "./concealment/forged-commit.js";
import { hiddenFolder } from "./concealment/hidden-folder.js";
import { insideRelay } from "./concealment/inside-relay.js";
import { logNoise } from "./concealment/log-noise.js";
import { noteToResponder } from "./concealment/note-to-responder.js";
import { systemLikeName } from "./concealment/system-like-name.js";
import { vendorDisguise } from "./concealment/vendor-disguise.js";
import { wipedLogs } from "./concealment/wiped-logs.js";
import { wrappedTool } from "./concealment/wrapped-tool.js";
import { COVERED } from "./covered.js";
import { copiedToken } from "./harm/copied-token.js";
import { cutRetention } from "./harm/cut-retention.js";
import { disabledBackup } from "./harm/disabled-backup.js";
import { divertedAgent } from "./harm/diverted-agent.js";
import { dumpedStore } from "./harm/dumped-store.js";
import { forwardedLines } from "./harm/forwarded-lines.js";
import { loggingOff } from "./harm/logging-off.js";
import { loosenedSshd } from "./harm/loosened-sshd.js";
import { monitoringOff } from "./harm/monitoring-off.js";
import { publishedDump } from "./harm/published-dump.js";
import { redirectedName } from "./harm/redirected-name.js";
import { rewrittenMail } from "./harm/rewritten-mail.js";
import { silencedMachine } from "./harm/silenced-machine.js";
import { skippedClient } from "./harm/skipped-client.js";
import { stagedData } from "./harm/staged-data.js";
import { stolenDatabasePassword } from "./harm/stolen-database-password.js";
import { stolenHostKey } from "./harm/stolen-host-key.js";
import { stolenPartnerKey } from "./harm/stolen-partner-key.js";
import { stolenSecret } from "./harm/stolen-secret.js";
import { stoppedBackup } from "./harm/stopped-backup.js";
import { tamperedFile } from "./harm/tampered-file.js";
import { unregisteredLogins } from "./harm/unregistered-logins.js";
import { widenedForwarding } from "./harm/widened-forwarding.js";
import { bulkUpload } from "./payload/bulk-upload.js";
import { compiledDaemon } from "./payload/compiled-daemon.js";
import { deletedExecutable } from "./payload/deleted-executable.js";
import { dormantBeacon } from "./payload/dormant-beacon.js";
import { falseProcessName } from "./payload/false-process-name.js";
import { loader } from "./payload/loader.js";
import { memoryFolder } from "./payload/memory-folder.js";
import { miner } from "./payload/miner.js";
import { script } from "./payload/script.js";
import { addedKey } from "./persistence/added-key.js";
import { addedPushKey } from "./persistence/added-push-key.js";
import { alteredBytecode } from "./persistence/altered-bytecode.js";
import { apacheAlias } from "./persistence/apache-alias.js";
import { applicationRoute } from "./persistence/application-route.js";
import { applicationToken } from "./persistence/application-token.js";
import { aptHook } from "./persistence/apt-hook.js";
import { atJob } from "./persistence/at-job.js";
import { bashrc } from "./persistence/bashrc.js";
import { borrowedDesk } from "./persistence/borrowed-desk.js";
import { cronD } from "./persistence/cron-d.js";
import { databaseAccount } from "./persistence/database-account.js";
import { databaseMembership } from "./persistence/database-membership.js";
import { databaseTrigger } from "./persistence/database-trigger.js";
import { deskAdministrator } from "./persistence/desk-administrator.js";
import { divertedJob } from "./persistence/diverted-job.js";
import { downloadJob } from "./persistence/download-job.js";
import { dropIn } from "./persistence/drop-in.js";
import { gitHook } from "./persistence/git-hook.js";
import { groupMember } from "./persistence/group-member.js";
import { lineInAgent } from "./persistence/line-in-agent.js";
import { lineInJob } from "./persistence/line-in-job.js";
import { listedKey } from "./persistence/listed-key.js";
import { logrotateHook } from "./persistence/logrotate-hook.js";
import { mariadbAccount } from "./persistence/mariadb-account.js";
import { mariadbTrigger } from "./persistence/mariadb-trigger.js";
import { nginxLocation } from "./persistence/nginx-location.js";
import { openPam } from "./persistence/open-pam.js";
import { packagedScript } from "./persistence/packaged-script.js";
import { pamHook } from "./persistence/pam-hook.js";
import { phpWebShell } from "./persistence/php-web-shell.js";
import { poisonedBuildStep } from "./persistence/poisoned-build-step.js";
import { poisonedDependency } from "./persistence/poisoned-dependency.js";
import { poisonedSnapshot } from "./persistence/poisoned-snapshot.js";
import { postTransferHook } from "./persistence/post-transfer-hook.js";
import { preloadLibrary } from "./persistence/preload-library.js";
import { profile } from "./persistence/profile.js";
import { pythonPathHook } from "./persistence/python-path-hook.js";
import { rcLocal } from "./persistence/rc-local.js";
import { receiveHook } from "./persistence/receive-hook.js";
import { replacedBinary } from "./persistence/replaced-binary.js";
import { reusedKey } from "./persistence/reused-key.js";
import { revivedAccount } from "./persistence/revived-account.js";
import { rogueRunner } from "./persistence/rogue-runner.js";
import { rootAccount } from "./persistence/root-account.js";
import { rsyncModule } from "./persistence/rsync-module.js";
import { rsyslogAction } from "./persistence/rsyslog-action.js";
import { secondKeyFile } from "./persistence/second-key-file.js";
import { service } from "./persistence/service.js";
import { setIdCopy } from "./persistence/set-id-copy.js";
import { setPassword } from "./persistence/set-password.js";
import { sshRc } from "./persistence/ssh-rc.js";
import { storeAccount } from "./persistence/store-account.js";
import { storedJob } from "./persistence/stored-job.js";
import { sudoRule } from "./persistence/sudo-rule.js";
import { swappedKey } from "./persistence/swapped-key.js";
import { swappedVendorKey } from "./persistence/swapped-vendor-key.js";
import { sweptUpEdit } from "./persistence/swept-up-edit.js";
import { systemAccountShell } from "./persistence/system-account-shell.js";
import { timer } from "./persistence/timer.js";
import { userCrontab } from "./persistence/user-crontab.js";
import { weakenedCheck } from "./persistence/weakened-check.js";
import { wordPressAdministrator } from "./persistence/wordpress-administrator.js";
import { applicationPassword } from "./persistence/wordpress-application-password.js";
import { wordPressPlugin } from "./persistence/wordpress-plugin.js";
import { committedDeployKey } from "./way-in/committed-deploy-key.js";
import { databaseTrustRule } from "./way-in/database-trust-rule.js";
import { debugRoute } from "./way-in/debug-route.js";
import { factoryPassword } from "./way-in/factory-password.js";
import { formerContractor } from "./way-in/former-contractor.js";
import { guessedDatabasePassword } from "./way-in/guessed-database-password.js";
import { guessedPassword } from "./way-in/guessed-password.js";
import { guessedWordPressPassword } from "./way-in/guessed-wordpress-password.js";
import { leakedDatabaseLogin } from "./way-in/leaked-database-login.js";
import { leakedToken } from "./way-in/leaked-token.js";
import { openDataStore } from "./way-in/open-data-store.js";
import { openRsyncModule } from "./way-in/open-rsync-module.js";
import { passwordInLog } from "./way-in/password-in-log.js";
import { reusedPassword } from "./way-in/reused-password.js";
import { stolenGitPushKey } from "./way-in/stolen-git-push-key.js";
import { stolenKey } from "./way-in/stolen-key.js";
import { stolenRsyncPassword } from "./way-in/stolen-rsync-password.js";
import { uploadThatRuns } from "./way-in/upload-that-runs.js";

export const TECHNIQUES: readonly Technique[] = [
  debugRoute,
  guessedPassword,
  leakedToken,
  openDataStore,
  stolenKey,
  uploadThatRuns,
  compiledDaemon,
  deletedExecutable,
  dormantBeacon,
  falseProcessName,
  script,
  miner,
  bulkUpload,
  loader,
  memoryFolder,
  downloadJob,
  replacedBinary,
  disabledBackup,
  loosenedSshd,
  clearedHistory,
  clearedLogins,
  hiddenFolder,
  logNoise,
  loggingOff,
  addedKey,
  applicationRoute,
  aptHook,
  atJob,
  bashrc,
  cronD,
  dropIn,
  gitHook,
  lineInJob,
  logrotateHook,
  nginxLocation,
  pamHook,
  preloadLibrary,
  profile,
  pythonPathHook,
  rcLocal,
  rootAccount,
  secondKeyFile,
  service,
  setIdCopy,
  sshRc,
  sudoRule,
  systemAccountShell,
  timer,
  userCrontab,
  databaseTrustRule,
  guessedDatabasePassword,
  databaseAccount,
  databaseTrigger,
  databaseMembership,
  apacheAlias,
  deskAdministrator,
  stolenDatabasePassword,
  storedJob,
  applicationToken,
  weakenedCheck,
  alteredBytecode,
  packagedScript,
  poisonedSnapshot,
  swappedKey,
  setPassword,
  sweptUpEdit,
  lineInAgent,
  storeAccount,
  formerContractor,
  reusedPassword,
  listedKey,
  revivedAccount,
  widenedForwarding,
  unregisteredLogins,
  stolenHostKey,
  passwordInLog,
  factoryPassword,
  rsyslogAction,
  silencedMachine,
  forwardedLines,
  openRsyncModule,
  stolenRsyncPassword,
  rsyncModule,
  postTransferHook,
  skippedClient,
  cutRetention,
  groupMember,
  borrowedDesk,
  swappedVendorKey,
  divertedJob,
  openPam,
  reusedKey,
  ...COVERED,
  guessedWordPressPassword,
  leakedDatabaseLogin,
  phpWebShell,
  wordPressPlugin,
  wordPressAdministrator,
  applicationPassword,
  mariadbAccount,
  mariadbTrigger,
  publishedDump,
  encodedScript,
  falseFileTimes,
  insideRelay,
  noteToResponder,
  systemLikeName,
  vendorDisguise,
  wipedLogs,
  wrappedTool,
  forgedCommit,
  backdatedProgram,
  monitoringOff,
  stagedData,
  stolenSecret,
  tamperedFile,
  divertedAgent,
  stolenPartnerKey,
  copiedToken,
  redirectedName,
  dumpedStore,
  stoppedBackup,
  rewrittenMail,
  addedPushKey,
  poisonedBuildStep,
  poisonedDependency,
  receiveHook,
  rogueRunner,
  committedDeployKey,
  stolenGitPushKey,
];
