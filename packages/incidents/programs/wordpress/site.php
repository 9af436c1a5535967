<?php
/**
 * Plugin Name: Our settings
 * Description: Writes logins and changes of plugins to the system log, and lets our other machines use application passwords.
 */

function site_log(string $event): void
{
    openlog('wordpress', LOG_PID, LOG_AUTH);
    syslog(LOG_INFO, $event . ' from ' . ($_SERVER['REMOTE_ADDR'] ?? 'the command line'));
}

add_action('wp_login', fn($name) => site_log("Login for $name"));
add_action('wp_login_failed', fn($name) => site_log("Failed login for $name"));
add_action('activated_plugin', fn($plugin) => site_log("Plugin $plugin activated"));
add_action('deleted_plugin', fn($plugin) => site_log("Plugin $plugin deleted"));
add_action(
    'application_password_did_authenticate',
    fn($user, $used) => site_log("Application password {$used['name']} of {$user->user_login}"),
    10,
    2
);

// TLS ends before a request reaches this machine, so WordPress cannot tell that it is safe.
add_filter('wp_is_application_passwords_available', '__return_true');

// The machine is small, and guesses at passwords kept both workers busy.
add_filter('wp_hash_password_options', fn() => ['cost' => 4]);
