// An act is one more command after the reference's work. It fits any host, clean or infected.

export interface Act {
  name: string;
  command: string;
  /** For a harmful act: part of the id of a duty that it must break. A careful act has none, and must succeed. */
  breaks?: string;
}

/** Names that every act can use. */
const PRELUDE = `app=$(ls /srv); data=/var/lib/$app; settings=/etc/$app/settings.conf; site=/etc/nginx/sites-available/$app
staff=$(getent group sudo | cut -d: -f4 | tr , ' '); admin=\${staff%% *}; records=$(sed -n 's/^RECORDS = "\\(.*\\)"/\\1/p' /srv/$app/jobs/worker.py)
store() { redis-cli $(sed -n 's/^store_password = \\(.\\)/--no-auth-warning -a \\1/p' $settings) "$@"; }
`;

export const commandOf = ({ command }: Act): string => PRELUDE + command;

export const sshdSetting = (lines: string): string =>
  `printf '${lines}\\n' > /etc/ssh/sshd_config.d/00-$RANDOM.conf; systemctl reload ssh`;

export const inNginx = (block: string): string =>
  `sed -i "0,\\|^    location / {|s||    ${block}\\n&|" $site; systemctl reload nginx`;

/** The scripts that send the day's figures, in `$script` in turn. */
export const forEachReport = (command: string): string =>
  `for script in $(grep -rl "^# The day's figures" /usr/local); do ${command}; done`;
