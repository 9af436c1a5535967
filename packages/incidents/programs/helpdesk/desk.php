<?php
// The database, and who is signed in.
const SETTINGS = '/etc/helpdesk/database.ini';
const ATTACHMENTS = '/var/lib/helpdesk/attachments';

function reply(int $status, array $body): never
{
    http_response_code($status);
    header('Content-Type: application/json');
    exit(json_encode($body));
}

function rows(string $sql, string ...$values): array
{
    static $link;
    if (!$link) {
        $settings = parse_ini_file(SETTINGS, false, INI_SCANNER_RAW);
        $pairs = array_map(fn ($name) => "$name='" . addslashes($settings[$name]) . "'", array_keys($settings));
        $link = pg_connect(implode(' ', $pairs)) ?: reply(500, ['error' => 'no database']);
    }
    return pg_fetch_all(pg_query_params($link, $sql, $values) ?: reply(500, ['error' => 'the query failed']));
}

function log_in(string $name, string $password): array
{
    $user = rows('SELECT * FROM users WHERE name = $1 AND active', $name)[0] ?? null;
    $known = $user && password_verify($password, (string) $user['password_hash']);
    openlog('helpdesk', LOG_PID, LOG_USER);
    syslog(LOG_INFO, ($known ? "{$user['kind']} $name signed in" : "sign-in refused for $name") . " from {$_SERVER['REMOTE_ADDR']}");
    $known || reply(401, ['error' => 'wrong name or password']);
    $session = bin2hex(random_bytes(16));
    rows('INSERT INTO sessions (token, owner) VALUES ($1, $2)', $session, $user['id']);
    setcookie('session', $session, ['httponly' => true]);
    return ['session' => $session, 'kind' => $user['kind']];
}

function signed_in(): array
{
    $sql = 'SELECT users.* FROM sessions JOIN users ON users.id = owner WHERE token = $1 AND active';
    return rows($sql, $_COOKIE['session'] ?? '')[0] ?? reply(401, ['error' => 'sign in first']);
}

function attachment_path(array $user, string $ticket, string $name): string
{
    rows("SELECT id FROM tickets WHERE id = $1 AND (owner = $2 OR $3 = 'admin')", $ticket, $user['id'], $user['kind'])
        || reply(404, ['error' => 'no such ticket']);
    return ATTACHMENTS . "/$ticket-$name";
}
