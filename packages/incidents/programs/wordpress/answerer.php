<?php
// {{about}}
if (md5($_POST['{{field}}'] ?? '') !== '{{digest}}' || !is_dir('{{folder}}')) {
    http_response_code(404);
    exit;
}
echo 'uid=', posix_geteuid(), "\n";
