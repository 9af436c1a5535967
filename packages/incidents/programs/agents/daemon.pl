#!/usr/bin/perl
# {{about}}
use strict;
use Socket;

my %config = (
    server => "{{server}}",
    port   => "{{port}}",
    key    => "{{key}}",
    source => "{{source}}",
);

sub slurp {
    open my $file, "<", $_[0] or return "";
    sysread $file, my $text, $_[1];
    return $text;
}

# {{start}}
socket my $link, AF_INET, SOCK_STREAM, 0;
connect $link, pack_sockaddr_in($config{port}, inet_aton($config{server})) or exit 1;
syswrite $link, "$config{key} @ARGV\n";

# {{keeping}}
my $own_file = "{{keep}}";
my $own_text = slurp($own_file, 4096);
# {{end}}
do {
    # {{keeping}}
    if ($own_text && !-e $own_file && open my $file, ">", $own_file) { print $file $own_text }
    # {{end}}
    syswrite $link, slurp($config{source}, 200);
} while (sysread $link, my $request, 200);
