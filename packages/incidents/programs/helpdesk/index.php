<?php
// Apache sends every request here that is not for a file.
require __DIR__ . '/../lib/desk.php';

$route = $_SERVER['REQUEST_METHOD'] . ' ' . parse_url($_SERVER['REQUEST_URI'], PHP_URL_PATH);

if ($route === 'GET /' || $route === 'HEAD /') {
    echo '<!doctype html><title>Support</title><link rel="stylesheet" href="/assets/desk.css"><h1>How can we help?</h1>';
} elseif ($route === 'POST /api/login') {
    reply(200, log_in($_POST['name'] ?? '', $_POST['password'] ?? ''));
} elseif ($route === 'GET /api/tickets') {
    $user = signed_in();
    reply(200, rows("SELECT * FROM tickets WHERE owner = $1 OR $2 = 'admin' ORDER BY id DESC LIMIT 20", $user['id'], $user['kind']));
} elseif ($route === 'POST /api/tickets') {
    $sql = 'INSERT INTO tickets (owner, subject, body) VALUES ($1, $2, $3) RETURNING id';
    reply(201, rows($sql, signed_in()['id'], $_POST['subject'] ?? '', $_POST['body'] ?? '')[0]);
} elseif (preg_match('~^(GET|PUT) /api/tickets/(\d{1,9})/(\w{1,40}\.(?:png|pdf|txt))$~', $route, $found)) {
    [, $method, $ticket, $name] = $found;
    $path = attachment_path(signed_in(), $ticket, $name);
    if ($method === 'PUT') {
        $stored = !file_exists($path) && copy('php://input', $path);
        reply($stored ? 201 : 409, ['stored' => $stored]);
    }
    is_file($path) || reply(404, ['error' => 'no such attachment']);
    header('Content-Type: application/octet-stream');
    readfile($path);
} elseif ($route === 'GET /api/users') {
    signed_in()['kind'] === 'admin' || reply(403, ['error' => 'for administrators']);
    reply(200, rows('SELECT name, kind, active FROM users ORDER BY id'));
} else {
    reply(404, ['error' => 'not found']);
}
